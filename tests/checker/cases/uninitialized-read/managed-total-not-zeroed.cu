// A total in managed memory is taken to start at zero.
// SIMULATOR ONLY: uses managed memory
#include "../case.h"

__global__ void count(int *total) {
    atomicAdd(total, 1); // BUG uninitialized-read
}

int main() {
    int *total;
    OK(cudaMallocManaged(&total, sizeof *total));
    count<<<2, 32>>>(total);
    OK(cudaDeviceSynchronize());
    return *total != 64;
}
