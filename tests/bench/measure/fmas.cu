// The FMA lab at each amount of work: who wins with the copies, and the kernel for the roofline.
#include "../ours/ours.h"
#include "groups.h"

#define MOST_FMAS 1024
#define SPOT_CHECK_STRIDE 4099

static Vectors expected;

static float expected_at(uint64_t, size_t index) {
    return expected.c[index];
}

// The scalar loop is too slow for every element, so it vouches for the vectorised one on a sample.
static void compute_expected(Job job) {
    job.h = expected;
    time_fmas_on_cpu(&job);
    for (size_t i = 0; i < expected.n; i += SPOT_CHECK_STRIDE)
        if (expected.c[i] != fma_chain(sum_at(expected.seed, i), job.fmas))
            exit_with_error(EXIT_FAILURE, "the CPU's chain of FMAs is wrong at index %zu", i);
}

static double sample_chain(Entrant *entrant) {
    Reference reference = {expected_at, 0};
    poison_output(entrant->job.h);
    double usec = entrant->timed(&entrant->job);
    if (!output_is_right(entrant->job.h, reference, entrant->row.variant)) exit(EXIT_FAILURE);
    return usec;
}

void measure_fmas(size_t n) {
    n = min_size(n, 128 * MEGA);
    Job job = {};
    expected = job.h = make_vectors(n, 0);
    expected.c = allocate_floats(n);
    job.d = make_device_vectors(n);
    pin_or_exit(job.h);
    upload_inputs(job.d, job.h);
    record_value("fmas", "peak bandwidth", n, peak_gb_per_s(), "GB/s");
    record_value("fmas", "peak arithmetic", n, device_peak_gflop_per_s(), "GFLOP/s");

    for (job.fmas = 1; job.fmas <= MOST_FMAS; job.fmas *= 2) {
        compute_expected(job);
        Race race = new_race("fmas");
        enter(&race, "all CPU cores", sample_chain, time_fmas_on_cpu, job)->setting = job.fmas;
        enter(&race, "pinned pipeline", sample_chain, time_fmas_on_gpu, job)->setting = job.fmas;
        enter(&race, "kernel only", sample_chain, time_fmas_kernel, job)->setting = job.fmas;
        run_race(&race, ROUNDS);
    }

    unpin_vectors(job.h, 3);
    free_device_vectors(job.d);
    free(expected.c);
    free_vectors(job.h);
}
