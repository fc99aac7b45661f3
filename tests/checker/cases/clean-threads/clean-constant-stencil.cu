// Correct: a stencil with constant weights indexes backwards from the middle, into a halo.
#include "../case.h"

#define RADIUS 2
#define THREADS 32
__constant__ float weights[2 * RADIUS + 1];

__global__ void smooth(const float *v, float *out) {
    __shared__ float tile[THREADS + 2 * RADIUS];
    int i = blockIdx.x * THREADS + threadIdx.x, t = threadIdx.x + RADIUS;
    tile[t] = v[i];
    if (threadIdx.x < RADIUS) {
        tile[t - RADIUS] = v[i - RADIUS];
        tile[t + THREADS] = v[i + THREADS];
    }
    __syncthreads();
    out[i] = 0;
    for (int k = -RADIUS; k <= RADIUS; k++)
        out[i] += weights[k + RADIUS] * tile[t + k];
}

int main() {
    const float h_weights[] = {1, 2, 4, 2, 1};
    OK(cudaMemcpyToSymbol(weights, h_weights, sizeof h_weights));
    float *d = uploaded(128 + 2 * RADIUS), *out = on_device(128);
    smooth<<<128 / THREADS, THREADS>>>(d + RADIUS, out);
    return downloaded(out) != 20 || downloaded(out + 127) != 1290;
}
