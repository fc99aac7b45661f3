// Correct: in the last warp only the lower lanes add, and the warp waits after each round.
#include "../case.h"

__global__ void total(const float *v, float *result) {
    __shared__ float part[128];
    int t = threadIdx.x;
    part[t] = v[t];
    __syncthreads();
    if (t < 64) part[t] += part[t + 64];
    __syncthreads();
    if (t < 32)
        for (int gap = 32; gap > 0; gap /= 2) {
            if (t < gap) part[t] += part[t + gap];
            __syncwarp();
        }
    if (t == 0) *result = part[0];
}

int main() {
    float *v = uploaded(128), *result = on_device(1), h;
    total<<<1, 128>>>(v, result);
    OK(cudaMemcpy(&h, result, sizeof h, D2H));
    OK(cudaFree(v));
    OK(cudaFree(result));
    return h != 127 * 128 / 2;
}
