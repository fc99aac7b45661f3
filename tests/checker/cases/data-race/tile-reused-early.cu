// A tiled loop waits before it uses the tile, but not before it refills it.
#include "../case.h"

__global__ void sum_all(const float *v, float *out) {
    __shared__ float tile[64];
    float sum = 0;
    for (int at = 0; at < 128; at += 64) {
        tile[threadIdx.x] = v[at + threadIdx.x]; // BUG data-race
        __syncthreads();
        for (int k = 0; k < 64; k++)
            sum += tile[k]; // BUG data-race
    }
    out[threadIdx.x] = sum;
}

int main() {
    float *out = on_device(64);
    sum_all<<<1, 64>>>(uploaded(128), out);
    return downloaded(out) != 8128;
}
