// Asks the device for its limits, rather than trusting a book.
#include "cuda_check.h"

int main(void) {
    cudaDeviceProp device;
    CUDA_CHECK(cudaGetDeviceProperties(&device, 0));
    const int *block = device.maxThreadsDim, *grid = device.maxGridSize;
    printf("threads per block = %d\n", device.maxThreadsPerBlock);
    printf("largest block, x y z = %d %d %d\n", block[0], block[1], block[2]);
    printf("largest grid, x y z = %d %d %d\n", grid[0], grid[1], grid[2]);
    printf("threads per warp = %d\n", device.warpSize);
    printf("SMs = %d\n", device.multiProcessorCount);
    printf("threads per SM = %d\n", device.maxThreadsPerMultiProcessor);
    return 0;
}
