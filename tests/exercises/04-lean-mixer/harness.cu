#include "coverage.h"
#include "integers.h"
#include "traffic.h"

void mix(const int16_t *voice, const int16_t *music, int16_t *out, size_t n);

static int clipped(int sample) {
    if (sample > INT16_MAX) return INT16_MAX;
    return sample < INT16_MIN ? INT16_MIN : sample;
}

static int16_t *narrowed(const int *samples, size_t n) {
    int16_t *narrow = (int16_t *)harness_alloc(n * sizeof(int16_t), HARNESS_PAGEABLE);
    for (size_t i = 0; i < n; i++)
        narrow[i] = (int16_t)samples[i];
    return narrow;
}

static void expect_mixed(size_t n) {
    int16_t *voice = narrowed(harness_ints(n, INT16_MIN, INT16_MAX), n);
    int16_t *music = narrowed(harness_ints(n, INT16_MIN, INT16_MAX), n);
    int16_t *out = narrowed(harness_ints(n, 0, 0), n);
    const int16_t borders[][2] = {{16383, 1}, {16383, 2}, {-16384, 0}, {-16384, -1}};
    for (size_t i = 1; i < n && i <= 4; i++) { // the last sums that fit, and the first that do not
        voice[i] = borders[i - 1][0];
        music[i] = borders[i - 1][1];
    }
    int *want = harness_int_output(n);
    for (size_t i = 0; i < n; i++)
        want[i] = clipped(2 * voice[i] + music[i]);

    harness_allow(HARNESS_ANY_SPREAD); // one-launch has the points for it
    harness_case("n = %zu", n);
    harness_watch_arrays(voice, n * sizeof(int16_t), out, n * sizeof(int16_t));
    mix(voice, music, out, n);
    harness_stop_watching();

    int *got = harness_int_output(n);
    for (size_t i = 0; i < n; i++) {
        got[i] = out[i];
        int sum = 2 * voice[i] + music[i];
        if (sum != want[i] && got[i] == (int16_t)sum)
            harness_fail("out[%zu] is %d, not %d: the sum %d wrapped round in 16 bits. Clip it "
                         "while it is still in a wider type.",
                         i, got[i], want[i], sum);
    }
    expect_ints("out", got, want, n);
    expect_kernel_traffic(2 * n * sizeof(int16_t), n * sizeof(int16_t));
}

/** Mixes a tiny recording and a longer one, and returns the length of that. */
static size_t mix_recordings(void) {
    size_t n = harness_prime_between(3000, 9000);
    expect_mixed(1);
    expect_mixed(n);
    return n;
}

static void check_one_round_trip(void) {
    expect_link_bytes(12 * mix_recordings(),
                      "What one kernel leaves on the device, the next can use there.");
}

static void check_narrow(void) {
    expect_link_bytes(6 * mix_recordings(),
                      "Send the samples as the 16-bit numbers they are, and widen them in the "
                      "kernel.");
    expect_kernels_did_the_work();
}

static void mix_silence(size_t n) {
    size_t bytes = n * sizeof(int16_t);
    mix((int16_t *)harness_zeros(bytes), (int16_t *)harness_zeros(bytes),
        (int16_t *)harness_zeros(bytes), n);
}

static void check_one_launch(void) {
    expect_mixed(harness_prime_between(75000, 80000));
    expect_threads(32);
#ifdef __CUSIM__
    if (harness_traced_count(CUSIM_KERNEL) > 1)
        harness_fail("you made %zu launches, and each reads and writes device memory again. One "
                     "kernel can keep the values in between in its own variables.",
                     harness_traced_count(CUSIM_KERNEL));
#endif
    size_t n = harness_between(19000000, 20000000);
    harness_case("n = %zu", n);
    expect_grid_covers(mix_silence, n, 3 * n * sizeof(int16_t));
}

const HarnessCheck harness_checks[] = {
    {"one-round-trip", check_one_round_trip},
    {"narrow", check_narrow},
    {"one-launch", check_one_launch},
    {NULL, NULL},
};
