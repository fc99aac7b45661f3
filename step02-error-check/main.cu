// Step 02: the same sum, after two mistakes made on purpose and recovered from.
#include "common.h"

static const Usage usage = {
    "Provokes two CUDA errors, recovers, and adds two vectors in one block.", 1024, TAKES_BASICS};

__global__ void vec_add(const float *a, const float *b, float *c) {
    unsigned i = threadIdx.x;
    c[i] = a[i] + b[i];
}

static void print_status(const char *what, cudaError_t status) {
    printf("%s = %s (%s)\n", what, cudaGetErrorName(status), cudaGetErrorString(status));
}

static void print_free_memory(const char *when) {
    size_t free_bytes, total_bytes;
    CUDA_CHECK(cudaMemGetInfo(&free_bytes, &total_bytes));
    printf("free memory %s = %zu of %zu bytes\n", when, free_bytes, total_bytes);
}

// One absurd request fails at once. Allocating until memory runs out can freeze a machine.
static void fail_an_allocation(void) {
    float *d_huge = NULL;
    print_status("cudaMalloc of 1024 TiB", cudaMalloc(&d_huge, MEGA * GIGA));

    // The runtime remembers the error until someone reads it. Left unread, it would be blamed on
    // the next launch that we check.
    print_status("last error", cudaGetLastError());
    print_status("last error, read again", cudaGetLastError());
}

// A launch returns nothing. When it is refused the kernel never runs, so even the wait succeeds.
static void fail_a_launch(const float *d_a, const float *d_b, float *d_c) {
    vec_add<<<1, MAX_BLOCK_THREADS + 1>>>(d_a, d_b, d_c);
    print_status("wait after 1025 threads", cudaDeviceSynchronize());
    print_status("last error", cudaGetLastError());
}

int main(int argc, char **argv) {
    Options options = parse_options(argc, argv, &usage);
    print_backend();
    size_t n = size_that_fits(&options), bytes = n * sizeof(float);
    printf("vecSize = %zu\n", n);
    Vectors h = make_vectors(n, options.seed);

    print_free_memory("at the start");
    float *d_a, *d_b, *d_c;
    CUDA_CHECK(cudaMalloc(&d_a, bytes));
    CUDA_CHECK(cudaMalloc(&d_b, bytes));
    CUDA_CHECK(cudaMalloc(&d_c, bytes));
    print_free_memory("after cudaMalloc");

    fail_an_allocation();
    fail_a_launch(d_a, d_b, d_c);

    // Neither error did any damage, so the program can continue.
    CUDA_CHECK(cudaMemcpy(d_a, h.a, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_b, h.b, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemset(d_c, 0xff, bytes));

    // This time nothing limits n to 1024, so the two checks have to catch a larger n.
    print_launch(1, n);
    vec_add<<<1, n>>>(d_a, d_b, d_c);
    CUDA_CHECK_LAUNCH();                 // was the launch accepted?
    CUDA_CHECK(cudaDeviceSynchronize()); // did the kernel run to its end?

    CUDA_CHECK(cudaMemcpy(h.c, d_c, bytes, cudaMemcpyDeviceToHost));

    CUDA_CHECK(cudaFree(d_a));
    CUDA_CHECK(cudaFree(d_b));
    CUDA_CHECK(cudaFree(d_c));
    print_free_memory("after cudaFree");

    int status = check_against_cpu(h, &options);
    free_vectors(h);
    return status;
}
