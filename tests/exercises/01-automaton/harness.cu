#include "integers.h"
#include "traffic.h"

#include <string.h>

void evolve(int *cells, int n, int rule, int generations);

enum { MAX_CELLS = 1024 };

static void evolve_on_cpu(int *cells, int n, int rule, int generations) {
    // The ring, cut open, with a copy of the far end on either side.
    int row[MAX_CELLS + 2];
    for (int generation = 0; generation < generations; generation++) {
        memcpy(row + 1, cells, n * sizeof(int));
        row[0] = cells[n - 1];
        row[n + 1] = cells[0];
        for (int i = 0; i < n; i++)
            cells[i] = (rule >> (4 * row[i] + 2 * row[i + 1] + row[i + 2])) & 1;
    }
}

static void expect_evolved(int n, int rule, int generations) {
    size_t bytes = n * sizeof(int);
    int *cells = harness_ints(n, 0, 1);
    // Live ends show a ring that is not closed, whatever the seed.
    cells[0] = cells[n - 1] = 1;
    int *want = harness_int_output(n);
    memcpy(want, cells, bytes);
    evolve_on_cpu(want, n, rule, generations);

    harness_allow(HARNESS_ANY_SPREAD); // stays-on-device has the points for it
    harness_advise("data-race", "Usual cause: one array for both generations, so that a thread may "
                                "read a neighbour's new state. Read from one array and write to a "
                                "second, with one launch per generation.");
    harness_case("n = %d, rule = %d, generations = %d", n, rule, generations);
    harness_watch_arrays(cells, bytes, cells, bytes);
    evolve(cells, n, rule, generations);
    harness_stop_watching();
    expect_ints("cells", cells, want, n);
    expect_kernels_did_the_work();
}

static void check_one_generation(void) {
    // Rules 30 and 86 are mirror images: one always heeds the left neighbour, the other the right.
    expect_evolved((int)harness_prime_between(100, 900), 30, 1);
    expect_evolved(MAX_CELLS, 86, 1);
    expect_evolved(1, 30, 1);
}

static void check_many_generations(void) {
    int n = (int)harness_prime_between(100, 300);
    int even = 2 * (int)harness_between(2, 10);
    expect_evolved(n, 30, even);
    expect_evolved(n, 110, even + 1);
    expect_evolved(n, 45, 0);
    expect_evolved(40, 169, 300); // this rule also has its first and its last bit set
}

static void check_stays_on_device(void) {
    int n = (int)harness_prime_between(300, 600);
    expect_evolved(n, 30, (int)harness_between(20, 40));
    expect_threads(32);
    // Twice what is needed: uploading into both buffers is harmless, a copy a generation is not.
    expect_link_bytes(4 * sizeof(int) * n, "Upload once and download once. Between generations, "
                                           "the cells should stay on the device.");
}

const HarnessCheck harness_checks[] = {
    {"one-generation", check_one_generation},
    {"many-generations", check_many_generations},
    {"stays-on-device", check_stays_on_device},
    {NULL, NULL},
};
