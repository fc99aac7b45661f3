// A row's offset passes 2^31, and the int that holds it turns negative.
#include "../case.h"

__global__ void mark_rows(char *table, unsigned row_bytes) {
    int offset = threadIdx.x * row_bytes;
    table[offset] = 1; // BUG out-of-bounds
}

int main() {
    const unsigned row_bytes = 1U << 26;
    char *d;
    OK(cudaMalloc(&d, (size_t)33 * row_bytes));
    mark_rows<<<1, 33>>>(d, row_bytes);
    OK(cudaDeviceSynchronize());
    return 0;
}
