#include "counts.h"
#include "traffic.h"

#include <cuda_runtime.h>

__global__ void crossfade(const float *a, const float *b, float *out, float t, size_t n);

enum { TAIL_REQUESTS = 6 };

static float *upload_floats(const float *values, size_t n) {
    return (float *)harness_upload(values, n * sizeof(float));
}

static void expect_blended_at(float t, size_t n, unsigned block) {
    float *a = harness_signed_floats(n, 4, HARNESS_PAGEABLE);
    float *b = harness_small_floats(n, HARNESS_PAGEABLE);
    float *want = harness_output(n, HARNESS_PAGEABLE);
    float *d_a = upload_floats(a, n);
    float *d_b = upload_floats(b, n);
    float *d_out = upload_floats(want, n);
    for (size_t i = 0; i < n; i++)
        want[i] = (1.0f - t) * a[i] + t * b[i];

    unsigned blocks = ((n + 3) / 4 + block - 1) / block;
    harness_case("n = %zu, t = %.2f, with %u blocks of %u threads", n, t, blocks, block);
    crossfade<<<blocks, block>>>(d_a, d_b, d_out, t, n);
    float *got = (float *)harness_download(d_out, n * sizeof(float));
    expect_floats_within("out", got, want, n, 1e-5f, 2e-6f); // the two terms may cancel
}

static void expect_blended(size_t n, unsigned block) {
    expect_blended_at((float)harness_between(10, 40) / 100.0f, n, block);
}

static void check_whole_groups(void) {
    expect_blended(4096, 256);
    expect_blended(4 * harness_prime_between(500, 2000), 128);
    expect_blended_at(0, 1024, 128);
    expect_blended_at(1, 1024, 128);
}

static void check_tail(void) {
    for (size_t tail = 1; tail <= 3; tail++) {
        expect_blended(4 * harness_between(500, 2000) + tail, 256);
        expect_blended(1024 + tail, 256);
        expect_blended(tail, 32);
    }
}

static void check_wide(void) {
    size_t groups = harness_between(1000, 2000);
    harness_begin_counting();
    expect_blended(4 * groups + 3, 256);
#ifdef __CUSIM__
    // A warp needs one request per float4 of its threads. The tail may take a few more.
    CusimCounts counts = cusim_profile_counts();
    size_t warps = groups / 32 + 1;
    if (counts.global_load_requests > 2 * (warps + TAIL_REQUESTS))
        harness_fail("the values are right, but a thread makes about %zu loads where 2 would do. "
                     "Read each float4 whole into a variable, and take x, y, z and w from there.",
                     (counts.global_load_requests + warps / 2) / warps);
    if (counts.global_store_requests > warps + TAIL_REQUESTS)
        harness_fail("the values are right, but a thread makes about %zu stores where 1 would do. "
                     "Gather four results in a float4 variable, and write it whole.",
                     (counts.global_store_requests + warps / 2) / warps);
#endif
}

const HarnessCheck harness_checks[] = {
    {"whole-groups", check_whole_groups},
    {"tail", check_tail},
    {"wide", check_wide},
    {NULL, NULL},
};
