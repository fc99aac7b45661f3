// Estimates whether an answer reaches all of a huge input, without running all of it.
#include "../traffic.h"
#include "backend.h"

#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

enum { SAMPLED_BLOCKS = 6, MAX_LAUNCH_USEC = 20000, GRID_SECONDS = 4, CHUNK_SECONDS = 1 };

static struct {
    size_t needed_bytes, reached_bytes;
    bool falls_short;
    int line;
} coverage;

static size_t grid_blocks; // of the latest launch
static bool has_returned;

// When the time is up, the signal ends the dry run with no result. A time of 0 cancels it.
static void set_time_limit(int cpu_usec) {
    struct itimerval timer = {{0, 0}, {0, cpu_usec}};
    setitimer(ITIMER_VIRTUAL, &timer, NULL);
}

static void choose_sample(void) {
    // The steps are uneven, so that the blocks do not all lie in one column of a 2D grid.
    static const double places[SAMPLED_BLOCKS] = {0, 0.191, 0.382, 0.618, 0.854, 1};
    static size_t sample[SAMPLED_BLOCKS];
    grid_blocks = harness_blocks_of(cusim_trace_operation(cusim_trace_count() - 1));
    size_t others = grid_blocks - min(grid_blocks, (size_t)SAMPLED_BLOCKS);
    for (size_t k = 0; k < SAMPLED_BLOCKS; k++)
        sample[k] = k + (size_t)(places[k] * (double)others);
    cusim_run_only_blocks(sample, SAMPLED_BLOCKS);
    // Blocks that take long are in a grid-stride loop, which covers any size.
    set_time_limit(MAX_LAUNCH_USEC);
}

static void extrapolate_sample(void) {
    set_time_limit(0);
    CusimSpread spread = cusim_last_spread();
    if (spread.accesses == 0) return;
    size_t block_bytes = spread.by_busiest_block * spread.bytes / spread.accesses;
    coverage.reached_bytes += block_bytes * grid_blocks;
    if (coverage.reached_bytes >= coverage.needed_bytes / 10 * 9) _exit(0);
}

// An answer may stop early because memory runs out, or because it verifies its first chunk. That
// says nothing about its grid.
static void report_shortfall(void) {
    size_t uploaded = harness_traced_bytes(CUSIM_UPLOAD);
    bool has_stopped_early = (!has_returned && grid_blocks == 0) ||
                             (uploaded > 0 && uploaded < coverage.needed_bytes / 5 * 2);
    coverage.falls_short = !has_stopped_early;
    coverage.line = harness_backend_launch_line();
}

void expect_grid_covers(HarnessRun *run, size_t n, size_t bytes) {
    coverage.reached_bytes = 0;
    coverage.needed_bytes = bytes;
    if (harness_start_dry_run(GRID_SECONDS, report_shortfall, &coverage, sizeof coverage)) {
        cusim_on_kernel(choose_sample, extrapolate_sample);
        cusim_skip_copies_over(1 << 20); // they would only copy zeros onto zeros
        run(n);
        has_returned = true;
        harness_end_dry_run();
    }
    if (coverage.falls_short)
        harness_fail_at(coverage.line,
                        "your kernels reach only about %zu%% of the data at this size. Compute "
                        "the number of blocks from the size, or use a grid-stride loop.",
                        100 * coverage.reached_bytes / bytes);
}

// A loop whose index wraps around to 0 never ends, so it is stopped after four times the input.
static void count_upload(const CusimOperation *copy) {
    if (copy->kind == CUSIM_UPLOAD) coverage.reached_bytes += copy->bytes;
    if (coverage.reached_bytes < 4 * coverage.needed_bytes) return;
    coverage.falls_short = true;
    harness_end_dry_run();
}

void expect_chunks_cover(void (*run)(void *zeros, size_t n), int inputs) {
    static const size_t no_block = 0;
    size_t n = ((size_t)1 << 32) + harness_between(1000, 9000), bytes = n * sizeof(float);
    harness_case("n = %zu, which is more than 2^32", n);
    coverage = {inputs * bytes, 0, false, 0};
    if (harness_start_dry_run(CHUNK_SECONDS, NULL, &coverage, sizeof coverage)) {
        harness_stop_checking();
        harness_limit_device_memory((size_t)1 << 30);
        cusim_run_only_blocks(&no_block, 0);
        cusim_skip_copies_over(1024);
        cusim_on_copy(count_upload);
        run(mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
                 -1, 0),
            n);
        // An answer with no uploads at all uses mapped or managed memory.
        coverage.falls_short =
            coverage.reached_bytes > 1024 && coverage.reached_bytes < coverage.needed_bytes;
        harness_end_dry_run();
    }
    if (coverage.falls_short)
        harness_fail("your chunk loop stops early or never ends at this size. An int or an "
                     "unsigned overflows here: keep every size and offset in a size_t.");
}
