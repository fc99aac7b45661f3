// __syncthreads is trusted to wait for the other block.
#include "../case.h"

__global__ void swap_halves(const float *v, float *scratch, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    scratch[i] = v[i]; // BUG data-race
    __syncthreads();
    out[i] = scratch[(i + 64) % 128]; // BUG data-race
}

int main() {
    float *out = on_device(128);
    swap_halves<<<2, 64>>>(uploaded(128), on_device(128), out);
    return downloaded(out) != 64;
}
