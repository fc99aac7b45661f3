#include "harness.h"

#include <math.h>

typedef double Run(void);
double typical_usec(Run *run, int count);

static const double COLD_USEC = 250000, STEP_USEC = 1.0 / 64;

static double *times;
static int time_count, calls;

static double run(void) {
    if (calls > time_count) harness_fail("you called run() more than 1 + count times");
    return calls++ == 0 ? COLD_USEC : times[calls - 2];
}

// The times are evenly spaced, apart from the slowest, and then shuffled.
static void expect_median(int count) {
    double least = (double)harness_between(100, 900), want = least + STEP_USEC * (count - 1) / 2;
    times = (double *)harness_alloc(count * sizeof(double), HARNESS_PAGEABLE);
    double sum = 0;
    for (int i = 0; i < count; i++) {
        int place = (int)harness_between(0, i);
        if (place != i) times[i] = times[place];
        times[place] = i == count - 1 && count > 2 ? 9000 : least + STEP_USEC * i;
        sum += times[place];
    }
    time_count = count;
    calls = 0;
    harness_case("count = %d", count);
    expect_no_helper("median_of", "Sort the times and take the middle in your own code.");
    double got = typical_usec(run, count);
    if (calls != count + 1)
        harness_fail("you called run() %d times. It takes %d: one to warm up, and then count.",
                     calls, count + 1);
    if (fabs(got - want) < 1e-4) return;
    const char *advice = "Sort the times, and take the middle.";
    if (fabs(got - sum / count) < 1e-4) advice = "That is the mean, which one slow run drags up.";
    if (fabs(fabs(got - want) - STEP_USEC / 2) < 1e-4)
        advice = "An even number of times has two middle ones.";
    harness_fail("you returned %.4f, but the median of the warm runs is %.4f. %s", got, want,
                 advice);
}

// A timer has a limited resolution, so several runs can take exactly the same time.
static void expect_median_of_ties(void) {
    static double tied[] = {7, 5, 7, 9, 7, 5, 9};
    times = tied;
    time_count = sizeof tied / sizeof *tied;
    calls = 0;
    harness_case("the times 7, 5, 7, 9, 7, 5 and 9");
    double got = typical_usec(run, time_count);
    if (got != 7) harness_fail("you returned %g, but their median is 7. Times may be equal.", got);
}

static void check_warm_up(void) {
    expect_median(1);
    expect_median(3);
}

static void check_odd(void) {
    for (int round = 0; round < 5; round++)
        expect_median(2 * (int)harness_between(2, 20) + 1);
    expect_median_of_ties();
}

static void check_even(void) {
    expect_median(2);
    expect_median(2 * (int)harness_between(2, 20));
    expect_median(2 * (int)harness_between(1000, 1500));
}

const HarnessCheck harness_checks[] = {
    {"warm-up", check_warm_up}, {"odd", check_odd}, {"even", check_even}, {NULL, NULL}};
