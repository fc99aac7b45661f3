// Correct: the host's plain read is only the first guess of a compare-and-swap.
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
    for (int old = *total; !__sync_bool_compare_and_swap(total, old, old + 1);)
        old = *total;
    OK(cudaDeviceSynchronize());
    return *total != 33;
}
