// Lab: the same work with the same result, dealt out to the threads in two ways.
#include "common.h"

static const Usage usage = {"Times one branch taken within each warp, and between whole warps.",
                            MEGA, TAKES_BASICS};

#define BLOCK 256
#define WARP 32
#define ROUNDS 1024 // enough arithmetic that memory is not the limit

// Even elements take one long path, and odd elements another that is just as long.
__host__ __device__ float work(size_t i, float a, float b) {
    if (i % 2 == 0) {
        for (int round = 0; round < ROUNDS; round++)
            a += b;
    } else {
        float growth = 1 + b / ROUNDS;
        for (int round = 0; round < ROUNDS; round++)
            a *= growth;
    }
    return a;
}

// Neighbouring threads take neighbouring elements, so every warp has to run both paths.
__global__ void mixed_warps(const float *a, const float *b, float *c, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = work(i, a[i], b[i]);
}

// Two warps share 64 elements: one takes the even ones, the other the odd. Each runs one path.
__global__ void uniform_warps(const float *a, const float *b, float *c, size_t n) {
    size_t thread = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t warp = thread / WARP, lane = thread % WARP;
    size_t first = (warp / 2) * (2 * WARP); // where this pair of warps begins
    size_t i = first + 2 * lane + warp % 2;
    if (i < n) c[i] = work(i, a[i], b[i]);
}

static float work_on_cpu(uint64_t seed, size_t i) {
    InputPair input = input_at(seed, i);
    return work(i, input.a, input.b);
}

typedef void Kernel(const float *a, const float *b, float *c, size_t n);

// Leaves the result in h.c, and returns the microseconds. Chapter 5 explains how to time a kernel.
static double run(Kernel *kernel, const char *name, Vectors h, DeviceVectors d) {
    kernel<<<1, BLOCK>>>(d.a, d.b, d.c, h.n); // a kernel's first launch is slow, so do not time it
    CUDA_CHECK_LAUNCH();
    poison_on_device(d.c, h.n);

    ELAPSED_TIME_BEGIN(0);
    kernel<<<divide_rounding_up(h.n, BLOCK), BLOCK>>>(d.a, d.b, d.c, h.n);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaDeviceSynchronize());
    double usec = ELAPSED_TIME_END(0, name);

    download_output(h, d);
    return usec;
}

int main(int argc, char **argv) {
    Options options = parse_options(argc, argv, &usage);
    print_backend();
    size_t n = size_that_fits(&options);
    printf("vecSize = %zu\n", n);

    Vectors h = make_vectors(n, options.seed);
    DeviceVectors d = make_device_vectors(n);
    upload_inputs(d, h);
    Reference reference = {work_on_cpu, 0};

    double mixed_usec = run(mixed_warps, "both paths in every warp", h, d);
    if (!output_is_right(h, reference, "mixed warps")) exit(EXIT_FAILURE);
    double uniform_usec = run(uniform_warps, "one path per warp", h, d);
    print_gpu_ratio("cost of divergence", mixed_usec / uniform_usec, "step03-grid-indexing");

    free_device_vectors(d);
    int status = check_against(reference, h, &options);
    free_vectors(h);
    return status;
}
