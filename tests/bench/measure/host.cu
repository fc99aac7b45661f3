// From two host vectors to a third: the link's limits, the CPU, our pipelines and the peers.
#include "../ours/ours.h"
#include "../peers/peers.h"
#include "groups.h"
#include "timed.h"

static double time_copies(const Job *job, bool with_download) {
    size_t bytes = job->h.n * sizeof(float);
    cudaStream_t up, down;
    CUDA_CHECK(cudaStreamCreate(&up));
    CUDA_CHECK(cudaStreamCreate(&down));
    poison_on_device(job->d.a, job->h.n);
    poison_on_device(job->d.b, job->h.n);

    double start = now_usec();
    CUDA_CHECK(cudaMemcpyAsync(job->d.a, job->h.a, bytes, cudaMemcpyHostToDevice, up));
    CUDA_CHECK(cudaMemcpyAsync(job->d.b, job->h.b, bytes, cudaMemcpyHostToDevice, up));
    if (with_download)
        CUDA_CHECK(cudaMemcpyAsync(job->h.c, job->d.c, bytes, cudaMemcpyDeviceToHost, down));
    CUDA_CHECK(cudaDeviceSynchronize());
    double usec = now_usec() - start;

    // Adding what arrived lets the next download vouch for these uploads.
    launch_four_each(job->d, job->h.n);
    if (!with_download) download_output(job->h, job->d);
    CUDA_CHECK(cudaStreamDestroy(up));
    CUDA_CHECK(cudaStreamDestroy(down));
    return usec;
}

static double time_uploads(const Job *job) {
    return time_copies(job, false);
}

// Copies every byte that a sum must move, and waits for nothing in between. It is not a lower
// bound, because a download in small pieces slows the uploads less.
static double time_copies_only(const Job *job) {
    return time_copies(job, true);
}

static Job on_one_stream(Job job) {
    job.streams = 1;
    return job;
}

// Creates the context and pins `h`, and records what the figures of this group leave out.
static void measure_set_up(Vectors h, Job pageable) {
    double start = now_usec();
    CUDA_CHECK(cudaFree(NULL));
    record_value("setup", "starting CUDA", h.n, now_usec() - start, "usec");
    start = now_usec();
    pin_or_exit(h);
    record_value("setup", "pinning the three vectors", h.n, now_usec() - start, "usec");
    record_value("setup", "the staging lab's buffers", h.n, time_staging_buffers(&pageable),
                 "usec");
}

void measure_host(size_t n) {
    Job pageable = {}, pinned = {};
    pageable.h = make_vectors(n, 0);
    pinned.h = make_vectors(n, 0);
    measure_set_up(pinned.h, pageable);
    pinned.d = make_device_vectors(n);
    pinned.gpu_parts = best_gpu_parts(pinned.h);

    Race race = new_race("host");
    enter(&race, "the uploads alone", sample_host_sum, time_uploads, pinned);
    enter(&race, "the copy-only time", sample_host_sum, time_copies_only, pinned); // gets their sum
    enter(&race, "pinned pipeline", sample_host_sum, time_step08, pinned);
    enter(&race, "pinned on one stream", sample_host_sum, time_step08, on_one_stream(pinned));
    enter(&race, "PyTorch pinned", sample_python_peer, NULL, pinned);
    enter(&race, "pageable on one stream", sample_host_sum, time_step08, on_one_stream(pageable));
    enter(&race, "staging lab", sample_host_sum, time_staging_lab, pageable);
    enter(&race, "PyTorch pageable", sample_python_peer, NULL, pageable);
    enter(&race, "CuPy pageable", sample_python_peer, NULL, pageable);
    enter(&race, "one CPU thread", sample_host_sum, time_one_core, pinned);
    enter(&race, "all CPU cores", sample_host_sum, time_all_cores, pinned);
    enter(&race, "share lab", sample_host_sum, time_share_lab, pinned)->setting = pinned.gpu_parts;
    run_race(&race, CLOSE_ROUNDS);

    stop_python_peers();
    unpin_vectors(pinned.h, 3);
    free_device_vectors(pinned.d);
    free_vectors(pinned.h);
    free_vectors(pageable.h);
}

void measure_chunks(size_t n) {
    Job job = {};
    job.h = make_vectors(n, 0);
    pin_or_exit(job.h);

    Race race = new_race("chunks");
    for (job.streams = 1; job.streams <= 4; job.streams++) {
        ShortText name;
        snprintf(name.text, sizeof name.text, "%u stream%s", job.streams,
                 job.streams > 1 ? "s" : "");
        for (size_t chunks = 2048; chunks >= 8; chunks /= 4) {
            job.chunk = divide_rounding_up(n, chunks);
            enter(&race, name.text, sample_host_sum, time_step08, job)->setting = job.chunk;
        }
    }
    run_race(&race, 3);

    unpin_vectors(job.h, 3);
    free_vectors(job.h);
}
