// AXPY, c = alpha * a + b: a multiplication comes free, but exact comparison ends.
#include "common.h"

static const Usage usage = {
    "Computes c = alpha * a + b, and shows why its check needs a tolerance.", 64 * MEGA,
    TAKES_BASICS};

#define BLOCK 1024
#define ALPHA 3.1415927f

// fmaf is the fused multiply-add: one instruction, which rounds once. nvcc would also make one
// out of alpha * a[i] + b[i], without being asked.
__global__ void axpy(float alpha, const float *a, const float *b, float *c, size_t n) {
    size_t i = 4 * ((size_t)blockIdx.x * blockDim.x + threadIdx.x);
    if (i + 4 <= n) {
        float4 x = *(const float4 *)&a[i];
        float4 y = *(const float4 *)&b[i];
        *(float4 *)&c[i] = make_float4(fmaf(alpha, x.x, y.x), fmaf(alpha, x.y, y.y),
                                       fmaf(alpha, x.z, y.z), fmaf(alpha, x.w, y.w));
    } else {
        for (; i < n; i++)
            c[i] = fmaf(alpha, a[i], b[i]);
    }
}

static void launch_axpy(DeviceVectors d, size_t n) {
    axpy<<<divide_rounding_up(n, 4 * BLOCK), BLOCK>>>(ALPHA, d.a, d.b, d.c, n);
    CUDA_CHECK_LAUNCH();
}

// What a plain CPU loop computes: the product is rounded, and then the sum.
static float rounded_twice_at(uint64_t seed, size_t index) {
    InputPair input = input_at(seed, index);
    volatile float product = ALPHA * input.a; // volatile keeps the host's compiler from fusing too
    return product + input.b;
}

int main(int argc, char **argv) {
    Options options = parse_options(argc, argv, &usage);
    print_backend();
    size_t n = size_that_fits(&options);
    printf("vecSize = %zu\n", n);

    Vectors h = make_vectors(n, options.seed);
    DeviceVectors d = make_device_vectors(n);
    upload_inputs(d, h);
    launch_axpy(d, n); // warm up
    poison_on_device(d.c, n);

    ELAPSED_TIME_BEGIN(0);
    launch_axpy(d, n);
    CUDA_CHECK(cudaDeviceSynchronize());
    print_bandwidth(n, ELAPSED_TIME_END(0, "AXPY kernel"), "step04-giga-scale");
    download_output(h, d);
    free_device_vectors(d);

    // Both answers are right, and yet many differ in their last bit.
    Reference exact = {rounded_twice_at, 0};
    size_t differing = find_mismatch(h, exact).wrong;
    printf("not exactly the CPU's answer = %zu elements (%.1f%%)\n", differing,
           100.0 * (double)differing / (double)n);

    // Three roundings lie between them, and each moves a value by at most FLT_EPSILON / 2 of it.
    Reference close = {rounded_twice_at, 2 * FLT_EPSILON};
    printf("tolerance = %.1e of each value\n", close.tolerance);
    int status = check_against(close, h, &options);
    free_vectors(h);
    return status;
}
