// Step 06: from the text "512M" to a memory budget, and how time grows with size.
#include "common.h"

static const Usage usage = {"Shows how SIZE is read and budgeted, and how time grows with it.",
                            256 * MEGA, TAKES_BASICS | TAKES_SWEEP};

#define BLOCK 256
#define RUNS 3
#define MOST_POINTS 32 // growing fourfold from 1K, that is more than any size_t needs

__global__ void vec_add(const float *a, const float *b, float *c, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

// parse_options has read SIZE with parse_size, from common/size.h. This shows the result.
static void explain_size(const Options *options) {
    size_t n = options->size, bytes = n * sizeof(float);
    printf("SIZE = %s, read as %zu elements\n",
           options->size_text ? options->size_text : "the default", n);
    printf("one vector = %zu bytes (%s), which %s in an int\n", bytes, format_bytes(bytes).text,
           bytes <= INT_MAX ? "would still fit" : "would not fit");
    print_budget(n);
}

typedef void (*CpuAdd)(const float *a, const float *b, float *c, size_t n);

static double time_on_cpu(CpuAdd add, Vectors h) {
    double usec[RUNS];
    poison_output(h);
    for (int run = 0; run < RUNS; run++) {
        double start = now_usec();
        add(h.a, h.b, h.c, h.n);
        usec[run] = now_usec() - start;
    }
    require_sum(h, "the CPU");
    return median_of(usec, RUNS);
}

static void time_on_gpu(Vectors h, DeviceVectors d, SweepPoint *point) {
    size_t bytes = h.n * sizeof(float);
    double kernel_usec[RUNS], total_usec[RUNS];
    poison_output(h);
    poison_device_vectors(d, h.n);
    for (int run = 0; run < RUNS; run++) {
        double start = now_usec();
        CUDA_CHECK(cudaMemcpy(d.a, h.a, bytes, cudaMemcpyHostToDevice));
        CUDA_CHECK(cudaMemcpy(d.b, h.b, bytes, cudaMemcpyHostToDevice));
        CUDA_CHECK(cudaDeviceSynchronize());

        double uploaded = now_usec();
        vec_add<<<divide_rounding_up(h.n, BLOCK), BLOCK>>>(d.a, d.b, d.c, h.n);
        CUDA_CHECK_LAUNCH();
        CUDA_CHECK(cudaDeviceSynchronize());
        kernel_usec[run] = now_usec() - uploaded;

        CUDA_CHECK(cudaMemcpy(h.c, d.c, bytes, cudaMemcpyDeviceToHost));
        total_usec[run] = now_usec() - start;
    }
    point->usec[KERNEL_ONLY] = median_of(kernel_usec, RUNS);
    point->usec[WITH_COPIES] = median_of(total_usec, RUNS);
}

static SweepPoint time_one_size(Vectors h, DeviceVectors d) {
    SweepPoint point;
    point.n = h.n;
    point.usec[ONE_CORE] = time_on_cpu(add_on_one_core, h);
    point.usec[ALL_CORES] = time_on_cpu(add_on_all_cores, h);
    time_on_gpu(h, d, &point);
    print_sweep_point(point);
    return point;
}

int main(int argc, char **argv) {
    Options options = parse_options(argc, argv, &usage);
    print_backend();
    explain_size(&options);
    size_t n = size_that_fits(&options), bytes = n * sizeof(float);
    printf("vecSize = %zu\n", n);
    print_launch(divide_rounding_up(n, BLOCK), BLOCK);

    Vectors h = make_vectors(n, options.seed);
    DeviceVectors d;
    CUDA_CHECK(cudaMalloc(&d.a, bytes));
    CUDA_CHECK(cudaMalloc(&d.b, bytes));
    CUDA_CHECK(cudaMalloc(&d.c, bytes));

    // The smaller sizes of a sweep use the front of the same vectors.
    SweepPoint points[MOST_POINTS];
    size_t count = 0;
    print_sweep_heading();
    for (size_t size = KILO; options.sweep && size < n; size *= 4) {
        Vectors front = first_elements(h, size);
        points[count++] = time_one_size(front, d);
        require_sum(front, "the GPU");
    }
    points[count++] = time_one_size(h, d);
    print_scaling(points, count);

    free_device_vectors(d);
    int status = check_against_cpu(h, &options);
    free_vectors(h);
    return status;
}
