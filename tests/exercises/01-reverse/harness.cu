#include "integers.h"
#include "traffic.h"

void reverse(const int *in, int *out, int n);

static void expect_reversed(int n) {
    int *in = harness_extreme_ints(n);
    int *out = harness_int_output(n);
    int *want = harness_int_output(n);
    for (int from = 0, to = n - 1; from < n; from++, to--)
        want[to] = in[from];

    harness_allow(HARNESS_ANY_SPREAD); // on-device has the points for it
    harness_case("n = %d", n);
    harness_watch_arrays(in, n * sizeof(int), out, n * sizeof(int));
    reverse(in, out, n);
    harness_stop_watching();
    expect_ints("out", out, want, n);
    expect_kernels_did_the_work();
    size_t moved_bytes = (n - n % 2) * sizeof(int); // the middle element may stay where it is
    expect_kernel_traffic(moved_bytes, moved_bytes);
}

static void check_full_block(void) {
    expect_reversed(1024);
}

static void check_any_length(void) {
    expect_reversed((int)harness_prime_between(100, 900));
    expect_reversed(2);
    expect_reversed(1);
}

static void check_on_device(void) {
    int n = 2 * (int)harness_between(300, 500);
    expect_reversed(n);
    expect_threads(32);
}

const HarnessCheck harness_checks[] = {
    {"full-block", check_full_block},
    {"any-length", check_any_length},
    {"on-device", check_on_device},
    {NULL, NULL},
};
