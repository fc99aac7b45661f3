// The kernels and their peers, on vectors that are on the device already.
#include "../ours/ours.h"
#include "../peers/peers.h"
#include "groups.h"
#include "timed.h"

static void launch_copy(DeviceVectors d, size_t n) {
    CUDA_CHECK(cudaMemcpyAsync(d.c, d.a, n * sizeof(float), cudaMemcpyDeviceToDevice));
}

static float first_input_at(uint64_t seed, size_t index) {
    return input_at(seed, index).a;
}

static double sample_against(Reference reference, const Entrant *entrant) {
    const Job *job = &entrant->job;
    poison_on_device(job->d.c, job->h.n);
    double usec = entrant->timed(job);
    download_output(job->h, job->d);
    if (!output_is_right(job->h, reference, entrant->row.variant)) exit(EXIT_FAILURE);
    return usec;
}

static double sample_copy(Entrant *entrant) {
    Reference reference = {first_input_at, 0};
    snprintf(entrant->row.note, NOTE_BYTES, "scaled from its 8 bytes an element to 12");
    return sample_against(reference, entrant) * 12 / 8;
}

static double sample_axpy(Entrant *entrant) {
    return sample_against(axpy_reference(), entrant);
}

static double sample_slice(Entrant *entrant) {
    Entrant slice = *entrant;
    slice.job.h = first_elements(entrant->job.h, 256 * KILO);
    snprintf(entrant->row.note, NOTE_BYTES, "extrapolated from %zu elements", slice.job.h.n);
    return sample_device_sum(&slice) * (double)entrant->job.h.n / (double)slice.job.h.n;
}

static Job launching(Launch launch, Job job) {
    job.launch = launch;
    return job;
}

void measure_device(size_t n) {
    Job job = {};
    job.h = make_vectors(n, 0);
    job.d = make_device_vectors(n);
    pin_or_exit(job.h); // only to fetch the results faster
    upload_inputs(job.d, job.h);
    record_value("device", "peak bandwidth", n,
                 (double)(n * BYTES_PER_ADDITION) / peak_gb_per_s() / 1e3, "usec");

    Race race = new_race("device");
    enter(&race, "device copy", sample_copy, time_by_events, launching(launch_copy, job));
    enter(&race, "one GPU thread", sample_slice, time_launch_and_wait,
          launching(launch_alone, job));
    enter(&race, "one thread per element", sample_device_sum, time_by_events,
          launching(launch_one_each, job));
    Job tuned = launching(launch_four_each, job);
    enter(&race, "tuned kernel", sample_device_sum, time_by_events, tuned)->setting =
        four_each_block();
    enter(&race, "AXPY lab", sample_axpy, time_by_events, launching(launch_lab_axpy, job));
    enter_toolkit_peers(&race, job);
    enter(&race, "PyTorch", sample_python_peer, NULL, job);
    enter(&race, "Triton", sample_python_peer, NULL, job);
    enter(&race, "CuPy", sample_python_peer, NULL, job);
    run_race(&race, CLOSE_ROUNDS);

    stop_python_peers();
    unpin_vectors(job.h, 3);
    free_device_vectors(job.d);
    free_vectors(job.h);
}
