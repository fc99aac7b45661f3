/* Fast mode: every check passes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../runtime/checks.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

const bool checks_are_on = false;

// clang-format off
void suspend_checks(void) {}
void check_new(Allocation *allocation) {}
void check_free(Allocation *allocation) {}
void check_host_access(const void *address, size_t bytes, bool is_write, CusimSite site) {}
void check_refused_copy(const Copy *copy) {}
void check_accepted_copy(const Copy *copy) {}
void check_whole_use(const Work *work, Allocation *allocation) {}
void check_copy(const Work *work, const Copy *copy) {}
void check_copied(const Work *work, const Copy *copy) {}
void check_host_signal(const void *address, bool is_write) {}
void check_queued(const Work *work) {}
void check_timed_record(Event *event) {}
void check_elapsed_time(const Event *start, const Event *end) {}
void check_dropped_results(void) {}
void check_host_function(const Work *work) {}
void check_refused_launch(const CusimLaunch *launch, const char *reason) {}
void check_error_query(void) {}
void check_launch_begin(const Work *work, const CusimLaunch *launch, const void *stack_top) {}
void check_launch_end(void) {}
void check_block_begin(size_t number) {}
void check_block_end(void) {}
void check_thread_switch(unsigned thread, const char *fiber_stack) {}
void check_barrier(const Thread *arriving, const Thread *first) {}
void check_absentee(CusimSite site, const Thread *ended) {}
void check_barrier_passed(CusimSite site) {}
void check_thread_syncs(void) {}
void check_stranger(CusimSite site, unsigned mask) {}
void check_absent_source(Thread *self, bool has_ended) {}
void check_warp_passed(unsigned warp) {}
void check_fence(bool is_block_scope) {}
void check_kernel_block(const void *start) {}
void check_bad_format(const char *format, size_t length, CusimSite site) {}
void check_atomic(const void *address, size_t bytes, CusimAtomicKind kind, CusimSite site,
                  const void *stack) {}
void check_progress(void) {}
void cusim_note_extent(const void *start, size_t bytes) {}
void cusim_check_now(void) {}
void cusim_stop_checking(void) {}
void cusim_require_fences(CusimFenceRule rule) {}
CusimCounters cusim_counters(void) { return (CusimCounters){0}; }
void cusim_watch_spread(void) {}
CusimSpread cusim_last_spread(void) { return (CusimSpread){0}; }
void cusim_check_handles(void) {}
void cusim_on_refusal(void (*handler)(const char *text)) {}
void cusim_profile_begin(void) {}
void cusim_profile_end(void) {}
CusimCounts cusim_profile_counts(void) { return (CusimCounts){0}; }
CusimLineCounts cusim_profile_line(size_t index) { return (CusimLineCounts){0}; }
const char *cusim_profile_report(void) { return ""; }
// clang-format on

__attribute__((constructor)) static void explain_missing_profile(void) {
    const char *setting = getenv("CUSIM_PROFILE");
    if (setting && *setting && strcmp(setting, "0") != 0)
        fputs("cusim: there is no profile without the checks. Build with CHECK=1, or without "
              "--fast.\n",
              stderr);
}
