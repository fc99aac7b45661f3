/*
 * Finds two names for the same bytes: __restrict__ parameters that overlap, and extern __shared__
 * arrays. A hook cannot tell through which name an access goes, but one site keeps to one name.
 *
 * The listener is on only in a launch that has two such names for one allocation.
 */
#include <stdlib.h>

#include "base/hash_table.h"
#include "core/support.h"
#include "exec/variables.h"
#include "findings.h"
#include "shadow.h"

enum { MAX_PARAMETERS = 32 };

typedef struct {
    const char *pointer, *name;
} Parameter;

/** The latest uses of one address. */
typedef struct {
    CusimSite read_at, written_at;
} Uses;

typedef struct {
    CusimSite write, other;
} SitePair;

static Parameter parameters[MAX_PARAMETERS], lower, upper;
static size_t parameter_count;
static const char *array_names[2];
static HashTable uses_by_address, sites_below_upper, seen_pairs;
static SitePair *pairs;
static size_t pair_count;

static Uses *uses_of(const char *address) {
    return hash_table_obtain(&uses_by_address, (uintptr_t)address, sizeof(Uses));
}

static void warn_of_restrict(SitePair pair) {
    Report report = warning_at(pair.write, "restrict-alias",
                               "this writes bytes that both `%s` and `%s` reach, though they are "
                               "__restrict__",
                               lower.name, upper.name);
    add_note(&report, pair.other, "they are also used here");
    add_launch(&report);
    warn_once(&report, "Usual cause: one array passed twice, to work in place. The compiler may "
                       "then reorder the accesses. Drop __restrict__, or pass a second array.");
    upper.pointer = NULL;
}

// If the pointers differ, only the end of the launch shows which sites belong to the lower one.
static void add_pair(SitePair pair) {
    uint64_t key = hash_combine(hash_combine(0, (uintptr_t)pair.write), (uintptr_t)pair.other);
    if (!pair.write || !pair.other || pair.write == pair.other || hash_table_get(&seen_pairs, key))
        return;
    hash_table_put(&seen_pairs, key, "seen");
    APPEND(pairs, pair_count, pair);
    if (lower.pointer == upper.pointer) warn_of_restrict(pair);
}

static void check_restricted(const Access *access) {
    if (access->address < upper.pointer)
        return hash_table_put(&sites_below_upper, (uintptr_t)access->site, "below");
    Uses *uses = uses_of(access->address);
    add_pair((SitePair){uses->written_at, access->site});
    if (access->action != READS && upper.pointer) add_pair((SitePair){access->site, uses->read_at});
    *(access->action == READS ? &uses->read_at : &uses->written_at) = access->site;
}

// A value that another line overwrites before anything has read it was meant for another array.
static void check_extern_shared(const Access *access) {
    Uses *uses = uses_of(access->address);
    CusimSite earlier = uses->written_at;
    uses->written_at = access->action == WRITES ? access->site : NULL;
    if (!earlier || !uses->written_at || earlier == access->site) return;
    Report report = warning_at(access->site, "shared-alias",
                               "this overwrites a value that was never read: `%s` and `%s` are the "
                               "same memory",
                               array_names[0], array_names[1]);
    add_note(&report, earlier, "it was written here");
    add_launch(&report);
    warn_once(&report, "Usual cause: two extern __shared__ arrays. They all start at the same "
                       "address. Declare one, and let a pointer to its second part be the other.");
    array_names[0] = NULL;
}

static void check_access(const Access *access) {
    if (array_names[0] && access->allocation == dynamic_shared_memory())
        check_extern_shared(access);
    else if (upper.pointer && access->allocation && holds(access->allocation, upper.pointer, 1))
        check_restricted(access);
}

static void forget_uses(void) {
    hash_table_free_values(&uses_by_address);
}

static void end_launch(void) {
    for (size_t i = 0; i < pair_count && upper.pointer; i++)
        if (!hash_table_get(&sites_below_upper, (uintptr_t)pairs[i].write) !=
            !hash_table_get(&sites_below_upper, (uintptr_t)pairs[i].other))
            warn_of_restrict(pairs[i]);
    forget_uses();
    hash_table_clear(&sites_below_upper);
    hash_table_clear(&seen_pairs);
    pair_count = parameter_count = 0;
    upper.pointer = array_names[0] = array_names[1] = NULL;
    full_checks -= listeners[ALIASING].access != NULL;
    listeners[ALIASING] = (Listener){0};
}

static void begin_listening(void) {
    full_checks += !listeners[ALIASING].access;
    listeners[ALIASING].access = check_access;
    listeners[ALIASING].block_ends = forget_uses;
}

// Every thread comes here, and only the launch's first has anything new to say.
void cusim_note_restrict(uintptr_t pointer, const char *name) {
    for (size_t i = 0; i < parameter_count; i++)
        if (parameters[i].name == name) return;
    if (!kernel_is_running || parameter_count == MAX_PARAMETERS) return;
    Parameter own = {(const char *)pointer, name};
    const Allocation *allocation = allocation_of(own.pointer);
    listeners[ALIASING].launch_ends = end_launch;
    for (const Parameter *other = parameters; other < parameters + parameter_count; other++) {
        bool is_nearer =
            !upper.pointer || labs(other->pointer - own.pointer) < upper.pointer - lower.pointer;
        if (!is_live(allocation) || !holds(allocation, other->pointer, 1) || !is_nearer) continue;
        lower = other->pointer <= own.pointer ? *other : own;
        upper = other->pointer <= own.pointer ? own : *other;
        begin_listening();
    }
    parameters[parameter_count++] = own;
}

void cusim_note_shared_arrays(const char *first, const char *second) {
    if (!kernel_is_running || array_names[1] == second) return;
    array_names[0] = first;
    array_names[1] = second;
    listeners[ALIASING].launch_ends = end_launch;
    begin_listening();
}
