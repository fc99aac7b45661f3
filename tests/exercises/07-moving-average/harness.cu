#include "coverage.h"
#include "traffic.h"

void moving_average(const float *in, float *out, size_t n, int width);

static void expect_averages(size_t n, int width, size_t free_bytes) {
    size_t outputs = n - width + 1, bytes = outputs * sizeof(float);
    float *in = harness_signed_floats(n, 4, HARNESS_PAGEABLE),
          *out = harness_output(outputs, HARNESS_PAGEABLE);
    float *want = harness_output(outputs, HARNESS_PAGEABLE);
    double sum = 0;
    for (size_t i = 0; i < n; i++) {
        sum += (double)in[i] - (i >= (size_t)width ? in[i - width] : 0);
        if (i + 1 >= (size_t)width) want[i + 1 - width] = (float)(sum / width);
    }

    harness_limit_device_memory(free_bytes);
    harness_case("n = %zu, width = %d and %zu bytes free", n, width, free_bytes);
    harness_watch_arrays(in, n * sizeof(float), out, bytes);
    moving_average(in, out, n, width);
    harness_stop_watching();
    expect_floats_within("out", out, want, outputs, 1e-5F, 2e-5F); // terms may cancel
    expect_kernel_traffic(n * sizeof(float), bytes);
    expect_kernels_did_the_work();
#ifdef __CUSIM__
    // One block is enough for a chunk that fits in 8 KiB, but not for a large one.
    if (outputs / harness_traced_count(CUSIM_KERNEL) <= 2048) harness_allow(HARNESS_ONE_BLOCK);
#endif
    if (outputs > 100) expect_threads(32);
}

static void average_zeros(size_t n) {
    size_t bytes = n * sizeof(float);
    moving_average((float *)harness_zeros(bytes), (float *)harness_zeros(bytes), n, 1);
}

static void check_one_chunk(void) {
    expect_averages(harness_prime_between(51000, 53000), 3, 1 << 20);
    expect_averages(7, 7, 1 << 20);
    expect_averages(300, 1, 1 << 20);

    size_t n = harness_between(3000000, 3200000);
    harness_limit_device_memory(64 << 20);
    harness_case("n = %zu, width = 1 and 64 MiB free", n);
    expect_grid_covers(average_zeros, n, 2 * n * sizeof(float));
}

static void average_in_place(void *zeros, size_t n) {
    moving_average((float *)zeros, (float *)zeros, n, 1);
}

static void check_seams(void) {
    expect_no_helper("pick_chunk", "Work out the chunk from what cudaMemGetInfo reports.");
    expect_averages(harness_prime_between(40000, 50000), (int)harness_between(3, 9), 64 << 10);
    expect_chunks_cover(average_in_place, 1);
}

static void check_wide(void) {
    expect_averages(harness_prime_between(8000, 9000), 64, 8 << 10);
}

const HarnessCheck harness_checks[] = {
    {"one-chunk", check_one_chunk}, {"seams", check_seams}, {"wide", check_wide}, {NULL, NULL}};
