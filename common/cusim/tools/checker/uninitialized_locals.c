/*
 * The rewriter inserts a call after each local variable that has no initializer, and that call
 * fills the variable with poison. A read that still sees the poison is reported, if its value is
 * used.
 */
#include "uninitialized_locals.h"

#include "core/support.h"
#include "poison.h"
#include "undefined_values.h"

enum { MOST_LOCALS = 32 }; // per thread; any more replace the last one

typedef struct {
    const char *start, *end;
    const char *name;
    CusimSite site;
} Local;

typedef struct {
    size_t count;
    CusimSite copied_at; /**< The latest copy of a struct with unset members, or NULL. */
    const Allocation *copied_from;
    Local locals[MOST_LOCALS];
} Locals;

static Locals of_thread[MAX_THREADS], *running;
static size_t threads_used;
static bool has_passed_barrier;

static void begin_block(size_t number) {
    (void)number;
    for (; threads_used > 0; threads_used--) {
        of_thread[threads_used - 1].count = 0;
        of_thread[threads_used - 1].copied_at = NULL;
    }
    has_passed_barrier = false;
}

static void run_thread(unsigned thread) {
    running = &of_thread[thread];
}

static void open_barrier(CusimSite site) {
    (void)site;
    has_passed_barrier = true;
}

static void note_running_used(void) {
    threads_used = larger(threads_used, (size_t)(running - of_thread) + 1);
}

void watch_copied_members(const Access *copy) {
    running->copied_at = copy->site;
    running->copied_from = copy->allocation;
    note_running_used();
}

static void forget(Local *local) {
    *local = running->locals[--running->count];
}

static Local *local_in(const char *start, size_t bytes) {
    for (Local *each = running->locals; each < running->locals + running->count; each++)
        if (each->start < start + bytes && start < each->end) return each;
    return NULL;
}

void cusim_unset_local(void *variable, size_t bytes, const char *name) {
    if (!kernel_is_running || bytes == 0) return;
    for (Local *out_of_scope; (out_of_scope = local_in(variable, bytes));)
        forget(out_of_scope);
    running->count = smaller(running->count + 1, MOST_LOCALS);
    running->locals[running->count - 1] =
        (Local){variable, (char *)variable + bytes, name, __builtin_return_address(0)};
    note_running_used();
    poison(variable, bytes);
}

// A single byte could equal the poison by chance, so test its whole word, within the variable.
static bool holds_only_poison(const Local *local, const Access *access) {
    const char *start = access->address - (uintptr_t)access->address % 4;
    const char *end = start + round_up((size_t)(access->address - start) + access->bytes, 4);
    for (const char *at = start; at < end; at++)
        if (at >= local->start && at < local->end && *at != poison_for(at)) return false;
    return true;
}

static _Noreturn void report_local(const Local *local, const Access *access) {
    size_t bytes = (size_t)(local->end - local->start);
    Phrase part =
        bytes == access->bytes
            ? phrase("`%s`", local->name)
            : phrase("element %zu of `%s`",
                     (size_t)(access->address - local->start) / access->bytes, local->name);
    Report finding =
        error_at(access->site, "uninitialized-read", "%s uses %s, which it has not set",
                 thread_phrase(threadIdx, blockIdx).text, part.text);
    add_note(&finding, local->site, "declared here");
    bool fits_block =
        bytes / access->bytes >= larger(2, (size_t)blockDim.x * blockDim.y * blockDim.z);
    if (fits_block && has_passed_barrier && !holds_poison((uintptr_t)local->start, bytes))
        stop_at_finding(&finding,
                        "Usual cause: an array that lacks __shared__, so that each thread "
                        "fills a copy of its own.");
    stop_at_finding(&finding,
                    "Usual cause: a local variable taken to start as zero. Give it its first value "
                    "where it is declared, such as 0 for a sum, or {0} for an array of sums.");
}

static void check_member(const Access *access) {
    if (access->action != READS || access->bytes < 4 || access->bytes > 8 ||
        !holds_poison((uintptr_t)access->address, access->bytes) ||
        !is_undefined_value_used(access->site, (char *)access->address, access->bytes))
        return;
    Report finding = error_at(access->site, "uninitialized-read",
                              "%s uses a struct's member, which nothing has written",
                              thread_phrase(threadIdx, blockIdx).text);
    add_note(&finding, running->copied_at, "the struct was read here");
    add_origin(&finding, running->copied_from);
    stop_at_finding(
        &finding,
        "Usual cause: code that fills the structs, and leaves out a member. Set it there too.");
}

static void check_access(const Access *access) {
    if (running->copied_at && !local_in(access->address, 1)) check_member(access);
    if (running->count == 0) return;
    bool writes = access->action != READS;
    if (writes ? access->bytes >= 4 : *access->address != poison_for(access->address)) return;
    Local *local = local_in(access->address, 1);
    if (!local) return;
    if (writes && local->end - local->start < 4) forget(local); // too small for a reliable test
    if (!writes && holds_only_poison(local, access) &&
        is_undefined_value_used(access->site, (char *)access->address, access->bytes))
        report_local(local, access);
}

__attribute__((constructor(101))) static void listen_to_locals(void) {
    listeners[LOCALS] = (Listener){.block_begins = begin_block,
                                   .thread_runs = run_thread,
                                   .barrier_opens = open_barrier,
                                   .local_access = check_access};
}
