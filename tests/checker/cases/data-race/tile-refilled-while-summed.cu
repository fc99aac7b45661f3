// The sum goes back into the tile that others still add up.
// SAYS filled again
// NEVER SAYS atomicAdd
#include "../case.h"

__global__ void compute(const float *v, float *out) {
    int t = threadIdx.x;
    __shared__ float tile[128];
    float sum = 0;
    tile[t] = v[t];
    __syncthreads();
    for (int i = 0; i < 128; i++)
        sum += tile[i]; // BUG data-race
    tile[t] = sum;      // BUG data-race
    __syncthreads();
    out[t] = tile[127 - t];
}

int main() {
    float *v = uploaded(128), *out = on_device(128);
    compute<<<1, 128>>>(v, out);
    OK(cudaDeviceSynchronize());
}
