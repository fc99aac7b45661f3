// Correct on cards so far: the last warp of a reduction runs in lockstep on volatile global memory.
#include "../case.h"

__global__ void total(float *v) {
    int t = threadIdx.x;
    v += blockIdx.x * 128;
    if (t < 64) v[t] += v[t + 64];
    __syncthreads();
    volatile float *tail = v;
    if (t < 32)
        for (int gap = 32; gap > 0; gap /= 2)
            tail[t] += tail[t + gap];
}

int main() {
    float *v = uploaded(256);
    total<<<2, 128>>>(v);
    return downloaded(v) != 127 * 64 || downloaded(v + 128) != 127 * 64 + 128 * 128;
}
