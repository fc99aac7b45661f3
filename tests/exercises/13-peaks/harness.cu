#include <limits.h>

#include "coverage.h"
#include "integers.h"
#include "traffic.h"

void running_peaks(const int *in, int *out, int n);

// The values climb from `lowest`, so every warp sets new peaks. One spike outlasts several tiles.
static void expect_peaks(const char *call, size_t n, int lowest) {
    harness_advise("data-race", "Usual cause: a block that reads what another wrote. Within one "
                                "kernel, the writer needs data, fence, flag, in that order.");
    size_t bytes = n * sizeof(int);
    int *in = harness_ints(n, lowest, lowest + 50), *want = harness_int_output(n);
    for (size_t i = 0; i < n; i++)
        in[i] += (int)(i == n / 5 ? 3 * i : i);
    int *d_in = (int *)harness_upload(in, bytes), *d_out = (int *)harness_upload(want, bytes);
    for (size_t i = 0; i < n; i++)
        want[i] = i > 0 && want[i - 1] > in[i] ? want[i - 1] : in[i];

    harness_case("%sn = %zu", call, n);
    running_peaks(d_in, d_out, (int)n);
    expect_link_bytes(1024 + bytes / 16, "Leave the elements on the device, and scan them there.");
    expect_ints("out", (int *)harness_download(d_out, bytes), want, n);
    expect_ints("in", (int *)harness_download(d_in, bytes), in, n);
    expect_kernel_traffic(bytes, bytes);
    expect_threads(n);
}

static void expect_peaks_near_int_max(size_t n) {
    expect_peaks("", n, INT_MAX - (int)n - 50);
}

static void check_below_zero(void) {
    expect_peaks("", harness_prime_between(150, 240), -1000);
    expect_peaks("", 256, INT_MIN);
    expect_peaks("", 1, -1000);
}

static void check_many_tiles(void) {
    expect_peaks("", harness_prime_between(9000, 10000), 1);
}

static void check_again(void) {
    expect_peaks("the first call, ", 4096, 1);
    expect_peaks("the second call, ", 4096, 1);
    expect_peaks("the third call, ", harness_prime_between(2500, 3000), -2000);
    harness_run_unchecked(expect_peaks_near_int_max, 100000);
    harness_reverse_order();
#ifdef __CUSIM__
    cusim_require_fences(CUSIM_FENCES_FOR_VOLATILE_DATA);
#endif
    expect_peaks("", 5000, 1);
}

const HarnessCheck harness_checks[] = {
    {"below-zero", check_below_zero},
    {"many-tiles", check_many_tiles},
    {"again", check_again},
    {NULL, NULL},
};
