// Step 05: one kernel, timed by three clocks that each measure something different.
#include "common.h"

static const Usage usage = {"Times one kernel by the host's clock, by events and by clock64().",
                            256 * MEGA, TAKES_BASICS};

#define BLOCK 1024
#define RUNS 5

// The first thread of each block also records how many ticks of its SM's clock it took.
__global__ void vec_add(const float *a, const float *b, float *c, size_t n, double *ticks) {
    long long start = clock64();
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
    if (threadIdx.x == 0) ticks[blockIdx.x] = (double)(clock64() - start);
}

__global__ void wait_for_ticks(long long ticks) {
    long long start = clock64();
    while (clock64() - start < ticks) {
    }
}

static void launch(DeviceVectors d, size_t n, double *d_ticks) {
    vec_add<<<divide_rounding_up(n, BLOCK), BLOCK>>>(d.a, d.b, d.c, n, d_ticks);
    CUDA_CHECK_LAUNCH();
}

// Clock 1, the host's. It sees what the host waits for, and nothing else.
static void time_on_host(int timer, const char *name, bool wait, Vectors h, DeviceVectors d,
                         double *d_ticks) {
    poison_on_device(d.c, h.n);
    ELAPSED_TIME_BEGIN(timer);
    launch(d, h.n, d_ticks);
    if (wait) CUDA_CHECK(cudaDeviceSynchronize());
    ELAPSED_TIME_END(timer, name);

    poison_output(h);
    CUDA_CHECK(cudaMemcpy(h.c, d.c, h.n * sizeof(float), cudaMemcpyDeviceToHost));
    require_sum(h, name);
}

// Clock 2, events. An event is queued like a kernel, and the device stamps it when it gets there.
static double usec_between(cudaEvent_t start, cudaEvent_t stop) {
    float msec;
    CUDA_CHECK(cudaEventSynchronize(stop));
    CUDA_CHECK(cudaEventElapsedTime(&msec, start, stop));
    return 1000.0 * msec;
}

static double time_with_events(cudaEvent_t start, cudaEvent_t stop, DeviceVectors d, size_t n,
                               double *d_ticks) {
    double usec[RUNS];
    for (int run = 0; run < RUNS; run++) {
        poison_on_device(d.c, n);
        CUDA_CHECK(cudaEventRecord(start));
        launch(d, n, d_ticks);
        CUDA_CHECK(cudaEventRecord(stop));
        usec[run] = usec_between(start, stop);
    }
    return median_of(usec, RUNS);
}

// Clock 3, the SM's own. It counts ticks, so it needs a rate: we time a known number of them.
static double measure_clock_khz(cudaEvent_t start, cudaEvent_t stop) {
    const long long ticks = 10000000;
    wait_for_ticks<<<1, 1>>>(0); // warm up
    CUDA_CHECK(cudaEventRecord(start));
    wait_for_ticks<<<1, 1>>>(ticks);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaEventRecord(stop));
    return (double)ticks * 1000 / usec_between(start, stop);
}

static double median_ticks(const double *d_ticks, size_t blocks) {
    double *ticks = (double *)malloc(blocks * sizeof(double));
    if (!ticks) exit_with_error(EXIT_FAILURE, "out of host memory");
    CUDA_CHECK(cudaMemcpy(ticks, d_ticks, blocks * sizeof(double), cudaMemcpyDeviceToHost));
    double median = median_of(ticks, blocks);
    free(ticks);
    return median;
}

// The SMs hold a limited number of blocks. The others wait, so a grid runs in waves.
static size_t blocks_at_once(void) {
    int blocks_per_sm;
    CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_per_sm, vec_add, BLOCK, 0));
    return (size_t)blocks_per_sm * device_attribute(cudaDevAttrMultiProcessorCount);
}

int main(int argc, char **argv) {
    Options options = parse_options(argc, argv, &usage);
    ELAPSED_TIME_BEGIN(0);
    print_backend();
    CUDA_CHECK(cudaFree(NULL)); // frees nothing, but makes the runtime set the device up now
    ELAPSED_TIME_END(0, "starting CUDA");

    size_t n = size_that_fits(&options), bytes = n * sizeof(float);
    size_t blocks = divide_rounding_up(n, BLOCK);
    printf("vecSize = %zu\n", n);
    print_launch(blocks, BLOCK);

    Vectors h = make_vectors(n, options.seed);
    DeviceVectors d;
    double *d_ticks;
    CUDA_CHECK(cudaMalloc(&d.a, bytes));
    CUDA_CHECK(cudaMalloc(&d.b, bytes));
    CUDA_CHECK(cudaMalloc(&d.c, bytes));
    CUDA_CHECK(cudaMalloc(&d_ticks, blocks * sizeof(double)));
    CUDA_CHECK(cudaMemcpy(d.a, h.a, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d.b, h.b, bytes, cudaMemcpyHostToDevice));

    time_on_host(1, "cold, with a wait", true, h, d, d_ticks);
    time_on_host(2, "warm, with a wait", true, h, d, d_ticks);
    time_on_host(3, "warm, with no wait (wrong)", false, h, d, d_ticks);

    cudaEvent_t start, stop;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));
    ClockFindings found;
    found.grid_usec = time_with_events(start, stop, d, n, d_ticks);
    printf("events = %.0f usec, the median of %d warm runs\n", found.grid_usec, RUNS);
    found.measured_khz = measure_clock_khz(start, stop);
    found.peak_khz = device_attribute(cudaDevAttrClockRate);
    found.thread_ticks = median_ticks(d_ticks, blocks);
    found.blocks_at_once = blocks_at_once();
    print_waves(found, blocks);

    poison_output(h);
    CUDA_CHECK(cudaMemcpy(h.c, d.c, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
    CUDA_CHECK(cudaFree(d_ticks));
    free_device_vectors(d);

    int status = check_against_cpu(h, &options);
    free_vectors(h);
    return status;
}
