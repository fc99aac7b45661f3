// Staging: nearly the speed of pinned memory, for vectors that come from plain malloc.
//
// The driver copies pageable memory through a pinned buffer of its own, with one CPU thread, and
// that thread is the bottleneck. Here many threads do the same job, each with a stream.
#include "common.h"

static const Usage usage = {"Stages ordinary memory through small pinned buffers, with threads.",
                            256 * MEGA,
                            TAKES_BASICS | TAKES_THREADS | TAKES_CHUNK | TAKES_DEVICE_MEM};

#define BLOCK 256
#define MOST_THREADS 16
#define DEFAULT_CHUNK (512 * KILO)

__global__ void vec_add(const float *a, const float *b, float *c, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

// What one host thread works with.
typedef struct {
    cudaStream_t stream;
    float *a, *b; // pinned
    DeviceVectors d;
} Stager;

static Stager make_stager(size_t chunk) {
    Stager stager;
    CUDA_CHECK(cudaStreamCreate(&stager.stream));
    CUDA_CHECK(cudaMallocHost(&stager.a, chunk * sizeof(float)));
    CUDA_CHECK(cudaMallocHost(&stager.b, chunk * sizeof(float)));
    stager.d = make_device_vectors(chunk);
    return stager;
}

static void free_stager(Stager stager) {
    CUDA_CHECK(cudaStreamDestroy(stager.stream));
    CUDA_CHECK(cudaFreeHost(stager.a));
    CUDA_CHECK(cudaFreeHost(stager.b));
    free_device_vectors(stager.d);
}

static void add_one_chunk(Stager s, Vectors h, size_t start, size_t count) {
    size_t bytes = count * sizeof(float);
    memcpy(s.a, h.a + start, bytes);
    CUDA_CHECK(cudaMemcpyAsync(s.d.a, s.a, bytes, cudaMemcpyHostToDevice, s.stream));
    memcpy(s.b, h.b + start, bytes); // while a is on its way
    CUDA_CHECK(cudaMemcpyAsync(s.d.b, s.b, bytes, cudaMemcpyHostToDevice, s.stream));

    vec_add<<<divide_rounding_up(count, BLOCK), BLOCK, 0, s.stream>>>(s.d.a, s.d.b, s.d.c, count);
    CUDA_CHECK_LAUNCH();

    // The sums come back into s.a, which the stream has finished uploading by then. That is one
    // buffer less for the CPU's caches to hold.
    CUDA_CHECK(cudaMemcpyAsync(s.a, s.d.c, bytes, cudaMemcpyDeviceToHost, s.stream));

    // Only after this wait may we read or refill the buffers. The other threads keep the link
    // busy meanwhile.
    CUDA_CHECK(cudaStreamSynchronize(s.stream));
    memcpy(h.c + start, s.a, bytes);
}

static void add_staged(Vectors h, const Stager *stagers, unsigned threads, size_t chunk) {
    (void)threads; // unused when OpenMP is off
    // "dynamic" hands the next chunk to whichever thread is free.
#pragma omp parallel for num_threads(threads) schedule(dynamic)
    for (size_t start = 0; start < h.n; start += chunk)
        add_one_chunk(stagers[cpu_thread_number()], h, start, min_size(chunk, h.n - start));
}

static double time_staging(int timer, const char *name, Vectors h, const Stager *stagers,
                           unsigned threads, size_t chunk) {
    poison_output(h);
    for (unsigned t = 0; t < threads; t++)
        poison_device_vectors(stagers[t].d, chunk);
    ELAPSED_TIME_BEGIN(timer);
    add_staged(h, stagers, threads, chunk);
    return ELAPSED_TIME_END(timer, name);
}

static unsigned default_threads(void) {
    return (unsigned)min_size(cpu_thread_count(), MOST_THREADS);
}

int main(int argc, char **argv) {
    Options options = parse_options(argc, argv, &usage);
    print_backend();
    size_t n = size_that_fits_host(&options);
    unsigned threads = options.threads ? options.threads : default_threads();
    size_t chunk = staging_chunk_that_fits(&options, n, DEFAULT_CHUNK, threads);
    printf("vecSize = %zu\nthreads = %u\n", n, threads);
    print_plan(n, chunk, threads);
    Vectors h = make_vectors(n, options.seed);

    Stager stagers[MAX_STREAMS];
    ELAPSED_TIME_BEGIN(0);
    for (unsigned t = 0; t < threads; t++)
        stagers[t] = make_stager(chunk);
    ELAPSED_TIME_END(0, "making the buffers, which the next two leave out");

    double one_usec = time_staging(1, "staged by one thread", h, stagers, 1, chunk);
    require_sum(h, "one thread");
    double all_usec = time_staging(2, "staged by all threads", h, stagers, threads, chunk);
    print_throughput(n, all_usec, "step08-streams");
    print_speed_up("against one thread", one_usec, all_usec, "step08-streams");

    for (unsigned t = 0; t < threads; t++)
        free_stager(stagers[t]);
    int status = check_against_cpu(h, &options);
    free_vectors(h);
    return status;
}
