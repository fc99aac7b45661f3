// The bounds hold on any machine: a block lasts at least its largest effort, and at most the
// launch. The simulator runs one thread at a time, so there short efforts add up.
#include "integers.h"
#include "traffic.h"

#include <time.h>

__global__ void time_blocks(const int *efforts, long long *ticks, int n);

#ifdef __CUSIM__
enum { TAKES_TURNS = true };
#else
enum { TAKES_TURNS = false };
#endif

enum { MOST_TICKS_A_NANOSECOND = 4, SHORT_EFFORT = 20000, LONG_EFFORT = 20000000 };

static const char *advice = "The second reading must wait for every thread of the block.";

static long long now_nsec(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static void expect_block(int block, long long ticks, int slowest, long long most) {
    if (ticks == -1) harness_fail("ticks[%d] was never written", block);
    if (ticks > most || ticks < 0)
        harness_fail("ticks[%d] is longer than the whole launch, or negative. One reading of the "
                     "clock means nothing: store the later one less the earlier.",
                     block);
    if (ticks <= slowest)
        harness_fail("ticks[%d] is no more than the %d that the block's slowest thread works for. "
                     "%s",
                     block, slowest, advice);
}

// Thread `slow` of each block works for long, unless that is -1.
static void expect_times(int n, int block_size, int effort, int slow) {
    harness_allow(HARNESS_ANY_SPREAD); // a wait may read its effort again and again
    int blocks = (n + block_size - 1) / block_size;
    int *efforts = harness_ints(n, effort, effort + effort / 20);
    for (int i = slow; slow >= 0 && i < n; i += block_size)
        efforts[i] = LONG_EFFORT + i;
    const int *d_efforts = (const int *)harness_upload(efforts, n * sizeof(int));
    long long *d_ticks =
        (long long *)harness_upload(harness_ints(2 * blocks, -1, -1), blocks * sizeof(long long));

    harness_case("n = %d, in blocks of %d%s", n, block_size,
                 slow < 0 ? "" : " with one slow thread each");
    long long start = now_nsec();
    time_blocks<<<blocks, block_size>>>(d_efforts, d_ticks, n);
    const long long *ticks =
        (const long long *)harness_download(d_ticks, blocks * sizeof(long long));
    long long most = (now_nsec() - start) * MOST_TICKS_A_NANOSECOND;
    for (int block = 0; block < blocks; block++) {
        int slowest = 0;
        long long sum = 0;
        for (int i = block * block_size; i < min(n, (block + 1) * block_size); i++) {
            slowest = max(slowest, efforts[i]);
            sum += efforts[i];
        }
        expect_block(block, ticks[block], slowest, most);
        if (TAKES_TURNS && slow < 0 && ticks[block] < sum / 2)
            harness_fail(
                "ticks[%d] is the time of one thread, not the block's. It runs from before "
                "the first thread starts until the last has finished.",
                block);
    }
}

static void check_even(void) {
    expect_times(3, 1, SHORT_EFFORT, -1);
    expect_times(64 * (int)harness_between(2, 5), 64, SHORT_EFFORT, -1);
    expect_times(512, 128, 0, -1);
    expect_threads(32);
}

static void check_uneven(void) {
    expect_times(3 * 128, 128, SHORT_EFFORT, (int)harness_between(40, 120));
    expect_times(2 * 96, 96, SHORT_EFFORT, 0);
#ifdef __CUSIM__
    cusim_run_warp_first(1);
    advice = "Any warp may start first, so no thread may work before the first reading is taken. "
             "That needs a __syncthreads() between the reading and the work.";
    expect_times(1024, 1024, 0, (int)harness_between(32, 63));
#endif
}

static void check_partly_used(void) {
    harness_forbid_warning("barrier-divergence");
    expect_times(2 * 128 + (int)harness_between(50, 100), 128, SHORT_EFFORT, 45);
}

const HarnessCheck harness_checks[] = {{"even", check_even},
                                       {"uneven", check_uneven},
                                       {"partly-used", check_partly_used},
                                       {NULL, NULL}};
