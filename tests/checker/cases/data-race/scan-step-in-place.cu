// Each round of a scan ends with a barrier, but within it a thread reads a sum that its neighbour
// is changing. SAYS Read into a local variable NEVER SAYS a missing __syncthreads
#include "../case.h"

__global__ void running_total(float *v) {
    extern __shared__ float sums[];
    int t = threadIdx.x;
    sums[t] = v[t];
    __syncthreads();
    for (int back = 1; back < blockDim.x; back *= 2) {
        if (t >= back) sums[t] += sums[t - back]; // BUG data-race
        __syncthreads();
    }
    v[t] = sums[t];
}

int main() {
    float *v = uploaded(256), h[256];
    running_total<<<1, 256, sizeof h>>>(v);
    OK(cudaMemcpy(h, v, sizeof h, D2H));
    OK(cudaFree(v));
    int wrong = 0;
    for (int i = 0; i < 256; i++)
        wrong |= h[i] != i * (i + 1) / 2;
    return wrong;
}
