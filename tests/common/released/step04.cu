// Step 04: five ways to add gigabytes, each timed. Is the GPU faster?
#include "common.h"

static const Usage usage = {"Times five ways to add two large vectors, and the copies.", 256 * MEGA,
                            TAKES_BASICS};

#define BLOCK 1024 // labs/blocks.cu tries other sizes

// The CPU's loop, moved to one GPU thread.
__global__ void add_alone(const float *a, const float *b, float *c, size_t n) {
    for (size_t i = 0; i < n; i++)
        c[i] = a[i] + b[i];
}

// The kernel of step 03: one thread per element.
__global__ void add_one_each(const float *a, const float *b, float *c, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

// The tuned kernel. Each thread moves 16 bytes at a time, so more bytes are on their way at once.
// A float4 must start at a multiple of 16 bytes, which memory from cudaMalloc does.
__global__ void add_four_each(const float *a, const float *b, float *c, size_t n) {
    size_t i = 4 * ((size_t)blockIdx.x * blockDim.x + threadIdx.x);
    if (i + 4 <= n) {
        float4 x = *(const float4 *)&a[i];
        float4 y = *(const float4 *)&b[i];
        *(float4 *)&c[i] = make_float4(x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w);
    } else {
        for (; i < n; i++) // up to three elements are left over
            c[i] = a[i] + b[i];
    }
}

typedef void (*Kernel)(const float *a, const float *b, float *c, size_t n);

static double time_kernel(int timer, const char *name, Kernel kernel, size_t blocks,
                          unsigned block_size, DeviceVectors d, size_t n) {
    // A first launch also loads the kernel's code. One over no elements gets that out of the way.
    kernel<<<1, 1>>>(d.a, d.b, d.c, 0);
    CUDA_CHECK_LAUNCH();
    poison_on_device(d.c, n);

    ELAPSED_TIME_BEGIN(timer);
    kernel<<<blocks, block_size>>>(d.a, d.b, d.c, n);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaDeviceSynchronize()); // without this wait we would time only the launch
    return ELAPSED_TIME_END(timer, name);
}

// Starting a launch and noticing its end take time too. Launches in a row share that cost.
static double mean_usec(Kernel kernel, size_t blocks, DeviceVectors d, size_t n) {
    int runs = runs_to_average();
    double start = now_usec();
    for (int run = 0; run < runs; run++)
        kernel<<<blocks, BLOCK>>>(d.a, d.b, d.c, n);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaDeviceSynchronize());
    return (now_usec() - start) / runs;
}

static void run_on_cpu(Vectors h, LadderTimes *usec) {
    ELAPSED_TIME_BEGIN(0);
    add_on_one_core(h.a, h.b, h.c, h.n);
    usec->one_core = ELAPSED_TIME_END(0, cpu_label("one CPU thread").text);
    require_sum(h, "one CPU thread");

    poison_output(h);
    ELAPSED_TIME_BEGIN(1);
    add_on_all_cores(h.a, h.b, h.c, h.n);
    usec->all_cores = ELAPSED_TIME_END(1, cpu_label("all CPU cores").text);
    require_sum(h, "all CPU cores");
    poison_output(h);
}

static void run_on_gpu(Vectors h, DeviceVectors d, LadderTimes *usec) {
    ELAPSED_TIME_BEGIN(2);
    CUDA_CHECK(cudaMemcpy(d.a, h.a, h.n * sizeof(float), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d.b, h.b, h.n * sizeof(float), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaDeviceSynchronize());
    usec->upload = ELAPSED_TIME_END(2, "upload a and b");

    // One thread would need many seconds for it all, so we time a slice and scale it up.
    Vectors slice = first_elements(h, 256 * KILO);
    double slice_usec = time_kernel(3, "one GPU thread, on a slice (extrapolated to the whole)",
                                    add_alone, 1, 1, d, slice.n);
    usec->one_gpu_thread = slice_usec * (double)h.n / (double)slice.n;
    require_sum_on_device(slice, d, "one GPU thread");

    size_t blocks = divide_rounding_up(h.n, BLOCK);
    time_kernel(4, "a thread an element", add_one_each, blocks, BLOCK, d, h.n);
    usec->one_each = mean_usec(add_one_each, blocks, d, h.n);
    require_sum_on_device(h, d, "a thread an element");

    printf("tuned block = %d threads\n", BLOCK);
    blocks = divide_rounding_up(h.n, 4 * BLOCK);
    time_kernel(5, "tuned kernel", add_four_each, blocks, BLOCK, d, h.n);
    usec->four_each = mean_usec(add_four_each, blocks, d, h.n);

    ELAPSED_TIME_BEGIN(6);
    download_output(h, d);
    usec->download = ELAPSED_TIME_END(6, "download c");
}

int main(int argc, char **argv) {
    Options options = parse_options(argc, argv, &usage);
    print_backend();
    size_t n = size_that_fits(&options), bytes = n * sizeof(float);
    printf("vecSize = %zu\n", n);
    print_launch(divide_rounding_up(n, BLOCK), BLOCK);

    Vectors h = make_vectors(n, options.seed);
    DeviceVectors d;
    CUDA_CHECK(cudaMalloc(&d.a, bytes));
    CUDA_CHECK(cudaMalloc(&d.b, bytes));
    CUDA_CHECK(cudaMalloc(&d.c, bytes));

    LadderTimes usec;
    run_on_cpu(h, &usec);
    run_on_gpu(h, d, &usec);
    print_ladder(n, usec);

    CUDA_CHECK(cudaFree(d.a));
    CUDA_CHECK(cudaFree(d.b));
    CUDA_CHECK(cudaFree(d.c));

    int status = check_against_cpu(h, &options);
    free_vectors(h);
    return status;
}
