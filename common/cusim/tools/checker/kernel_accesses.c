/* The checker's listener. It checks each load and store that a kernel makes. */
#include "kernel_accesses.h"

#include "api/device/launch.h"
#include "async_uses.h"
#include "bounds.h"
#include "core/debugger.h"
#include "core/progress.h"
#include "host_pointers.h"
#include "not_finite.h"
#include "partial_barriers.h"
#include "poison.h"
#include "spin_loops.h"
#include "undefined_values.h"
#include "uninitialized_locals.h"

const Work *checked_work;
CusimCounters counters;

CusimCounters cusim_counters(void) {
    return counters;
}

static void finish_deferred_checks(void) {
    if (has_deferred_store) check_deferred_store(true);
    if (watched_store.address) check_watched_store();
    if (accesses_until_bad_index) report_bad_index();
}

static void begin_launch(const Work *work, const CusimLaunch *launch) {
    checked_work = work;
    checked_launch = launch;
    dynamic_shared_memory()->bytes = launch->shared_bytes;
    dynamic_shared_memory()->made_at = launch->site;
    races_begin_launch(launch->is_cooperative);
    begin_progress(launch->name);
}

static void begin_block(size_t number) {
    races_begin_block(number);
    begin_dependent_block();
    forget_float_exceptions();
    check_progress();
}

void check_phase_complete(const void *barrier) {
    complete_phase(barrier);
    check_progress();
}

static void run_thread(unsigned thread) {
    finish_deferred_checks();
    races_switch_thread(thread);
    begin_turn();
}

static void open_barrier(CusimSite site) {
    finish_deferred_checks();
    report_deferred_race();
    races_pass_barrier(site);
}

static void end_block(void) {
    finish_deferred_checks();
    report_deferred_race();
    report_deferred_read(true);
    forget_async_uses();
    end_undefined_value_test();
}

static void end_launch(void) {
    finish_deferred_checks();
    report_deferred_race();
    report_deferred_read(false);
    forget_async_uses();
    end_undefined_value_test();
    end_look_ahead(NULL, NULL);
    erase_progress();
    forget_references();
    compact_pages();
    checked_launch = NULL;
}

// Fills a struct's uninitialized members with poison. The poison is copied to the kernel's local
// variable, where a use of such a member is detected.
static void mark_unset_members(ShadowSpan span, const Access *access, const char *start) {
    size_t each = (size_t)1 << span.page->shift;
    for (size_t i = span.first; i < span.end; i++)
        if (is_uninitialized(history_at(span.page, i))) {
            poison((char *)start + (i - span.first) * each, each);
            watch_copied_members(access);
        }
}

// Returns true if all the bytes are uninitialized. Copying a partly initialized struct is legal.
static bool record_access(const Access *access) {
    Allocation *allocation = access->allocation;
    NewUse use = {checked_work, mode_of(access->action), access->site, false};
    bool all_unset = true;
    for (size_t done = 0; done < access->bytes;) {
        ShadowSpan span = shadow_span_at(allocation, access->address + done, access->bytes - done);
        bool was_written = check_span_for_races(span, access);
        if (access->action == READS && access->bytes > 4 && allocation->kind == CUSIM_DEVICE)
            mark_unset_members(span, access, access->address + done);
        if (may_overlap_previous && allocation->kind != CUSIM_SHARED)
            for (size_t i = span.first; i < span.end; i++)
                check_early_access(access, history_at(span.page, i));
        if (allocation->kind == CUSIM_SHARED)
            all_unset &= !was_written;
        else
            all_unset &= record_use(span, &use, allocation, access->address + done);
        done += span.bytes;
    }
    return all_unset || is_still_poison(allocation, access->address, access->bytes);
}

// Threads beyond the end of the data often compute with uninitialized parts of a shared tile, and
// then discard the result. That is not a bug.
static bool is_harmless_read(const Access *access) {
    return access->allocation->kind == CUSIM_SHARED && access->action == READS &&
           is_undefined_value_discarded(access->site, (char *)access->address, access->bytes);
}

static void count_access(const Access *access, Mode mode) {
    counters.atomics += mode == UPDATES;
    if (access->allocation->kind == CUSIM_SHARED) return;
    count_global(mode, access->bytes);
    if (mode != READS && is_test_child) record_test_store(access);
}

static void check_access(const Access *access) {
    if (has_deferred_store) check_deferred_store(false);
    if (!access->allocation) return check_outside_allocations(access);
    if (((uintptr_t)access->address & (access->alignment - 1U)) != 0) check_misaligned(access);
    if (accesses_until_bad_index == 1) report_bad_index();
    if (accesses_until_bad_index) accesses_until_bad_index--;
    if (access->origin == COMPILED_CODE) watch_for_spin(access);
    if (async_use_count && access->allocation->kind == CUSIM_SHARED) check_async_use(access);
    if (access->bytes == 1 && access->action == READS)
        latest_byte = *(signed char *)access->address;
    if (access->action != READS) watch_store(access->address, access->bytes, access->site);

    // atomicExch may be used to initialize memory, so it does not need an earlier value.
    Mode mode = mode_of(access->action);
    bool needs_value = mode != WRITES && access->action != UPDATES + CUSIM_ATOMIC_SWAPS;
    if (record_access(access) && needs_value && !is_harmless_read(access))
        defer_uninitialized_read(access);
    count_access(access, mode);
}

// A store through a bad index could overwrite the very variables that the report needs.
static void check_local_access(const Access *access) {
    if (accesses_until_bad_index && access->action != READS) report_bad_index();
    if (async_use_count && access->origin == COMPILED_CODE) check_accumulator_use(access);
}

__attribute__((constructor(101))) static void listen_to_kernels(void) {
    listeners[CHECKER] = (Listener){.launch_begins = begin_launch,
                                    .block_begins = begin_block,
                                    .thread_runs = run_thread,
                                    .access = check_access,
                                    .local_access = check_local_access,
                                    .overrun = defer_bad_index,
                                    .barrier_opens = open_barrier,
                                    .block_ends = end_block,
                                    .launch_ends = end_launch};
}
