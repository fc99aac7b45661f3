// The block's maximum is read while other threads may still be raising it.
#include "../case.h"

__global__ void below_peak(const float *v, float *gap) {
    __shared__ int peak;
    if (threadIdx.x == 0) peak = 0;
    __syncthreads();
    atomicMax(&peak, 127 - (int)v[threadIdx.x]);      // BUG data-race
    gap[threadIdx.x] = peak - (127 - v[threadIdx.x]); // BUG data-race
}

int main() {
    float *gap = on_device(128);
    below_peak<<<1, 128>>>(uploaded(128), gap);
    return device_differs(gap, 128, 1);
}
