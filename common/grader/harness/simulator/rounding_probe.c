// Finds out whether the host or a kernel computed each element, from the direction of its rounding.
// The host rounds down and kernels round up, so a result below the exact one came from the host.
//
// Counting a kernel's loads and stores is not enough, because a dummy kernel could touch every
// element. Forbidding the host to read the data is too strict, because right answers verify it.
// Such a verification would notice the changed rounding, so the rounding changes only in a dry run.
#include "dry_run.h"

#include <fenv.h>
#include <math.h>

// This allows a few roundings, but no wrong value.
#define RELATIVE_ERROR 1e-6

enum { DRY_RUN_SECONDS = 6 };

typedef struct {
    size_t right;
    size_t on_device;
    size_t on_host;
    size_t first_on_host;
} Origins;

static struct {
    const float *output;
    const double *exact;
    size_t count;
    bool is_dry_run;
    Origins origins;
} probe;

static Origins find_origins(void) {
    Origins origins = {0};
    for (size_t i = 0; i < probe.count; i++) {
        double error = probe.output[i] - probe.exact[i];
        // Wrong values are left to other checks.
        if (!(fabs(error) <= RELATIVE_ERROR * probe.exact[i])) continue;
        origins.right++;
        if (error > 0) origins.on_device++;
        if (error < 0 && origins.on_host++ == 0) origins.first_on_host = i;
    }
    return origins;
}

static void report_origins(void) {
    fesetround(FE_TONEAREST);
    probe.origins = find_origins();
}

void harness_begin_probe(const float *output, const double *exact, size_t count) {
    probe.output = output;
    probe.exact = exact;
    probe.count = count;
    probe.is_dry_run = harness_start_dry_run(DRY_RUN_SECONDS, report_origins, &probe.origins,
                                             sizeof probe.origins);
    if (probe.is_dry_run) fesetround(FE_DOWNWARD);
}

bool harness_is_probing(void) {
    return probe.is_dry_run;
}

void expect_computed_on_device(void) {
    harness_end_dry_run();
    Origins origins = probe.origins;
    if (origins.on_host > origins.on_device)
        harness_reject("%zu of %zu results were computed on the CPU. A kernel must do the "
                       "arithmetic, and its results must be the ones returned.",
                       origins.on_host, probe.count);
    if (origins.on_host > 0)
        harness_fail("%zu of %zu results were computed on the CPU, from element %zu on. A kernel "
                     "must compute every one, including the last few.",
                     origins.on_host, probe.count, origins.first_on_host);
    if (find_origins().right == 0) harness_fail("no right result came from a kernel.");
    // In the dry run, the answer may have discarded results that failed its own verification.
    if (origins.right == 0) expect_kernel_traffic(0, probe.count * sizeof(float));
}
