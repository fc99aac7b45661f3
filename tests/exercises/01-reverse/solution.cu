// 01-reverse: reverse an array (write it, about 20 minutes, 10 points)
//
// Write reverse, so that out holds the n numbers of in from last to first: {3, 1, 4, 5} gives
// {5, 4, 1, 3}. Both arrays are in host memory and n is from 1 to 1024, so one block is enough.
//
// The reversing is the kernel's job, one thread per element. Host code only copies to the device
// and back, and frees what it allocated. The grader supplies main.
//
// Check it with `make homework`. Stuck? `make hint EX=01-reverse`.
#include "common.h"

__global__ void reverse_kernel(const int *in, int *out, int n) {
    // BEGIN SOLUTION
    int i = threadIdx.x;
    out[i] = in[n - 1 - i];
    // STARTER: // TODO: move this thread's element.
    // END SOLUTION
}

void reverse(const int *in, int *out, int n) {
    // BEGIN SOLUTION
    size_t bytes = n * sizeof(int);
    int *d_in, *d_out;
    CUDA_CHECK(cudaMalloc(&d_in, bytes));
    CUDA_CHECK(cudaMalloc(&d_out, bytes));
    CUDA_CHECK(cudaMemcpy(d_in, in, bytes, cudaMemcpyHostToDevice));

    reverse_kernel<<<1, n>>>(d_in, d_out, n);
    CUDA_CHECK_LAUNCH();

    CUDA_CHECK(cudaMemcpy(out, d_out, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_in));
    CUDA_CHECK(cudaFree(d_out));
    // STARTER: // TODO: allocate, upload, launch, download, free.
    // END SOLUTION
}
