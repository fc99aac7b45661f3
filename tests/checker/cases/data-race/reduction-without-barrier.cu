// The tree has no barrier between its levels.
// SAYS End each round
#include "../case.h"

__global__ void sum(const float *v, float *total) {
    __shared__ float tile[128];
    int t = threadIdx.x;
    tile[t] = v[t];
    __syncthreads();
    for (int half = 64; half > 0; half /= 2)
        if (t < half) tile[t] += tile[t + half]; // BUG data-race
    if (t == 0) *total = tile[0];
}

int main() {
    float *total = on_device(1);
    sum<<<1, 128>>>(uploaded(128), total);
    return downloaded(total) != 8128;
}
