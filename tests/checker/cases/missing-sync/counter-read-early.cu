// The host reads a counter that the kernel may still be adding to.
// SIMULATOR ONLY: it uses managed memory
#include "../case.h"

__global__ void count(int *total) {
    atomicAdd_system(total, 1);
}

int main() {
    int *total;
    OK(cudaMallocManaged(&total, sizeof *total));
    *total = 0;
    count<<<1, 32>>>(total);
    printf("%d\n", *total); // BUG missing-sync
    OK(cudaDeviceSynchronize());
    return *total != 33;
}
