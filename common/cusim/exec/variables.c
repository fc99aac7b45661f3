#include "variables.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "core/allocations.h"
#include "core/report.h"
#include "core/support.h"
#include "core/tool_events.h"

enum { PAGE = 4096 };

typedef struct {
    const void *key;
    Allocation *allocation;
} Variable;

// Kernels on several cores may come here at once, while their launch holds the runtime's lock.
static pthread_mutex_t variables_lock = PTHREAD_MUTEX_INITIALIZER;
static Variable *variables;
static size_t variable_count;

static Allocation *new_variable(const char *name, CusimMemoryKind kind, const CusimShape *shape,
                                CusimSite site) {
    Allocation *made = new_allocation(kind, shape->bytes, site);
    if (!made) stop_too_large();
    made->name = name;
    made->row_length = shape->row_length;
    made->element_bytes = shape->element_bytes;
    made->element_alignment = shape->element_alignment;
    check_new(made);
    return made;
}

// Skips pages of zeros, so that a large array takes no memory until it is used.
static void copy_initial_value(char *to, const char *from, size_t bytes) {
    static const char zeros[PAGE];
    for (size_t at = 0; at < bytes; at += PAGE) {
        size_t piece = smaller(PAGE, bytes - at);
        if (memcmp(from + at, zeros, piece) != 0) memcpy(to + at, from + at, piece);
    }
}

void *cusim_variable(const void *initial, const CusimShape *shape, const char *name,
                     CusimMemoryKind kind, bool is_constant) {
    pthread_mutex_lock(&variables_lock);
    size_t at = 0;
    while (at < variable_count && variables[at].key != initial)
        at++;
    if (at == variable_count) {
        Allocation *made = new_variable(name, kind, shape, __builtin_return_address(0));
        made->is_constant = is_constant;
        if (kind != CUSIM_SHARED) copy_initial_value(made->start, initial, shape->bytes);
        APPEND(variables, variable_count, (Variable){initial, made});
    }
    void *start = variables[at].allocation->start;
    pthread_mutex_unlock(&variables_lock);
    return start;
}

static pthread_key_t freed_with_thread;

__attribute__((constructor(101))) static void make_key(void) {
    pthread_key_create(&freed_with_thread, free);
}

// In fast mode each core runs a block of its own. The checks run one block at a time. The array is
// on the heap, since dlopen has room for only a few hundred bytes of the runtime's per thread.
void *cusim_dynamic_shared(void) {
    static __thread void *of_this_core;
    if (checks_are_on) return dynamic_shared_memory()->start;
    if (!of_this_core) {
        of_this_core = aligned_alloc(128, MAX_SHARED_BYTES);
        if (!of_this_core) stop_too_large();
        pthread_setspecific(freed_with_thread, of_this_core);
    }
    return of_this_core;
}

Allocation *dynamic_shared_memory(void) {
    static Allocation *only;
    if (!only)
        only = new_variable("extern __shared__", CUSIM_SHARED,
                            &(CusimShape){.bytes = MAX_SHARED_BYTES}, NULL);
    return only;
}
