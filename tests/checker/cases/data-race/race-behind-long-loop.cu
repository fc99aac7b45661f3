// After a long loop, a warp adds up volatile shared memory with no barrier between the steps.
#include "../case.h"

__global__ void sum(const float *rate, float *total, int steps) {
    __shared__ volatile float part[64];
    int t = threadIdx.x;
    float x = 0;
    part[t] = 0;
    for (int k = 0; k < steps; k++)
        x += rate[1] + part[t]; // like a wait for a flag, but it is the thread's own
    part[t] = x;
    __syncthreads();
    for (int half = 32; half > 0; half /= 2)
        if (t < half) part[t] = part[t] + part[t + half]; // BUG data-race
    if (t == 0) *total = part[0];
}

int main() {
    float *total = on_device(1), got;
    sum<<<1, 64>>>(uploaded(2), total, 5000);
    OK(cudaMemcpy(&got, total, sizeof got, D2H));
    return got != 64 * 5000;
}
