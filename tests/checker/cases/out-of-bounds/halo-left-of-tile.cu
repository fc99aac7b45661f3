// A thread in the tile's first column reads its left neighbour, and there is no halo.
// SAYS (row 0, column -1)
// SAYS halo
#include "../case.h"

__global__ void slope(float *v) {
    __shared__ float tile[8][8];
    int x = threadIdx.x, y = threadIdx.y;
    tile[y][x] = v[8 * y + x];
    __syncthreads();
    v[8 * y + x] = tile[y][x] - tile[y][x - 1]; // BUG out-of-bounds
}

int main() {
    slope<<<1, dim3(8, 8)>>>(uploaded(64));
    OK(cudaDeviceSynchronize());
}
