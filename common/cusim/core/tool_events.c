#include "tool_events.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define DEFAULT __attribute__((weak))

DEFAULT const bool checks_are_on = false;

// clang-format off
DEFAULT bool check_kernel_accesses(bool is_kernel) { return false; }
DEFAULT void suspend_checks(void) {}
DEFAULT void check_new(Allocation *allocation) {}
DEFAULT void check_free(Allocation *allocation) {}
DEFAULT void check_host_access(const void *address, size_t bytes, bool is_write, CusimSite site) {}
DEFAULT void check_refused_copy(const Copy *copy) {}
DEFAULT void check_accepted_copy(const Copy *copy) {}
DEFAULT void check_whole_use(const Work *work, Allocation *allocation) {}
DEFAULT void check_copy(const Work *work, const Copy *copy) {}
DEFAULT void check_copied(const Work *work, const Copy *copy) {}
DEFAULT void check_host_signal(const void *address, bool is_write) {}
DEFAULT void check_host_compare(const void *address) {}
DEFAULT void check_runtime_call(void) {}
DEFAULT void check_queued(const Work *work) {}
DEFAULT void check_timed_record(Event *event) {}
DEFAULT void check_elapsed_time(const Event *start, const Event *end) {}
DEFAULT void check_unchecked_calls(void) {}
DEFAULT void check_host_function(const Work *work) {}
DEFAULT void check_refused_launch(const CusimLaunch *launch, const char *reason) {}
DEFAULT void check_error_query(void) {}
DEFAULT void check_launch_begin(const Work *work, const CusimLaunch *launch, const void *stack_top) {}
DEFAULT void check_launch_end(void) {}
DEFAULT void check_block_begin(size_t number) {}
DEFAULT void check_block_end(void) {}
DEFAULT void check_thread_switch(unsigned thread, const char *fiber_stack) {}
DEFAULT void check_barrier(const Thread *arriving, const Thread *first) {}
DEFAULT void check_exited_before_barrier(CusimSite site, const Thread *ended) {}
DEFAULT void check_barrier_passed(CusimSite site) {}
DEFAULT void check_thread_syncs(void) {}
DEFAULT void check_lane_not_in_mask(CusimSite site, unsigned mask) {}
DEFAULT void check_absent_source(Thread *self, bool has_ended) {}
DEFAULT void check_warp_passed(unsigned warp) {}
DEFAULT void check_fence(bool is_block_scope) {}
DEFAULT void check_grid_dependency(bool waits) {}
DEFAULT void check_kernel_block(const void *start) {}
DEFAULT void check_bad_format(const char *format, size_t length, CusimSite site) {}
DEFAULT void check_atomic(const void *address, size_t bytes, CusimAtomicKind kind, CusimSite site,
                          const void *stack) {}
DEFAULT void check_lane_access(Origin origin, const void *address, size_t bytes, bool is_write,
                               CusimSite site) {}
DEFAULT void check_warp_access(const WarpAccess *access) {}
DEFAULT void check_library_access(const LibraryAccess *access) {}
DEFAULT void check_counted_work(const CusimCounts *counts, CusimSite site) {}
DEFAULT void check_async_begin(const Piece *piece) {}
DEFAULT void check_async_end(const Piece *piece) {}
DEFAULT void check_arrival(const void *barrier) {}
DEFAULT void check_phase_complete(const void *barrier) {}
DEFAULT void check_phase_seen(const void *barrier) {}
DEFAULT void check_grid_barrier_passed(void) {}
DEFAULT void check_progress(void) {}
// clang-format on
