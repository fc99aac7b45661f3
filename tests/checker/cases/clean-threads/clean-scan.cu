// Correct: a scan swaps between two halves of its dynamic shared memory.
#include "../case.h"

extern __shared__ float halves[];

__global__ void scan(float *v) {
    int t = threadIdx.x;
    float *from = halves, *to = halves + blockDim.x;
    from[t] = v[t];
    __syncthreads();
    for (int step = 1; step < (int)blockDim.x; step <<= 1) {
        to[t] = t >= step ? from[t] + from[t - step] : from[t];
        __syncthreads();
        float *old = from;
        from = to;
        to = old;
    }
    v[t] = from[t];
}

int main() {
    float *d = uploaded(100);
    scan<<<1, 100, 2 * 100 * sizeof(float)>>>(d);
    return downloaded(d + 99) != 4950 || downloaded(d + 10) != 55;
}
