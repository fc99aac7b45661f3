#include "listeners.h"

Listener listeners[LISTENER_COUNT];
__thread bool kernel_is_running;
bool checks_suspended;
const bool checks_are_on = true;
const char *stack_top;

static const char *host_stack_top;

void suspend_checks(void) {
    checks_suspended = true;
    kernel_is_running = false;
}

bool check_kernel_accesses(bool is_kernel) {
    bool previous = kernel_is_running;
    kernel_is_running = is_kernel;
    return previous;
}

void cusim_stop_checking(void) {
    suspend_checks();
}

void check_launch_begin(const Work *work, const CusimLaunch *launch, const void *top) {
    host_stack_top = top;
    NOTIFY(launch_begins, work, launch);
    kernel_is_running = !checks_suspended;
}

void check_block_begin(size_t number) {
    NOTIFY(block_begins, number);
}

void check_thread_switch(unsigned thread, const char *fiber_stack) {
    stack_top = fiber_stack ? fiber_stack + FIBER_STACK_BYTES : host_stack_top;
    NOTIFY(thread_runs, thread);
}

void check_thread_syncs(void) {
    if (kernel_is_running) NOTIFY(thread_syncs);
}

void check_barrier_passed(CusimSite site) {
    NOTIFY(barrier_opens, site);
}

void check_block_end(void) {
    NOTIFY(block_ends);
}

void check_launch_end(void) {
    kernel_is_running = false;
    NOTIFY(launch_ends);
}

void cusim_note_elements(const void *pointer, size_t bytes, size_t alignment) {
    Allocation *allocation = in_arena(pointer) ? allocation_of(pointer) : NULL;
    if (!allocation || (allocation->name && allocation->row_length)) return;
    allocation->element_bytes = bytes;
    allocation->element_alignment = alignment;
}
