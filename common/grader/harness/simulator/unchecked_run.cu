// Runs an answer on a large input with the checker off, and chooses a size that suits its grid.
#include "backend.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CPU_SECONDS = 3, MIN_SIZE = 600011, MIN_MAIN_BLOCKS = 33 };

static struct { size_t blocks, threads; } grid;

void harness_run_unchecked(HarnessRun *run, size_t n) {
    int status = 0;
    if (harness_fork_with_limits(CPU_SECONDS, &status)) {
        harness_stop_checking();
        run(n);
        _exit(0);
    }
    // A child that failed has already sent its verdict, so this process only repeats its status.
    if (WIFSIGNALED(status)) _exit(128 + (WTERMSIG(status) == SIGSYS ? SIGABRT : WTERMSIG(status)));
    if (WEXITSTATUS(status) != 0) _exit(WEXITSTATUS(status));
}

// A smaller launch is taken to prepare the output, such as by clearing it.
static void stop_at_main_launch(void) {
    CusimOperation launch = cusim_trace_operation(cusim_trace_count() - 1);
    if (harness_blocks_of(launch) < MIN_MAIN_BLOCKS) return;
    grid = {harness_blocks_of(launch), harness_threads_of(launch)};
    harness_end_dry_run();
}

// Sets `grid` to that of the answer's main launch for `n` elements, or to zero if none is found.
static void find_grid(HarnessRun *run, size_t n) {
    static const size_t no_block = 0;
    grid = {0, 0};
    if (!harness_start_dry_run(CPU_SECONDS, NULL, &grid, sizeof grid)) return;
    harness_stop_checking();
    cusim_run_only_blocks(&no_block, 0);
    cusim_skip_copies_over(1 << 20);
    cusim_on_kernel(stop_at_main_launch, NULL);
    run(n);
    harness_end_dry_run();
}

static size_t clamp_size(size_t wanted, size_t largest) {
    return min(max(wanted, (size_t)MIN_SIZE), largest);
}

size_t harness_size_for_many_blocks(HarnessRun *run, size_t largest) {
    find_grid(run, largest);
    return grid.blocks ? clamp_size(largest * 2100 / grid.blocks, largest) : largest;
}

size_t harness_size_for_long_loops(HarnessRun *run, size_t largest) {
    find_grid(run, largest);
    if (grid.blocks == 0) return largest;
    size_t for_threads = 260 * grid.threads, for_blocks = 66000 * grid.blocks;
    // If neither can be reached, a large size would only cost time.
    if (min(for_threads, for_blocks) > largest) return clamp_size(0, largest);
    return clamp_size(max(for_threads, for_blocks), largest);
}
