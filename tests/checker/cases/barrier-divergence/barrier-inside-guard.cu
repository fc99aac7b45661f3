// Only the threads that add reach the barrier in the loop; the rest wait at the one after it.
// SIMULATOR ONLY: may deadlock a GPU
#include "../case.h"

__global__ void sum(float *v) {
    int t = threadIdx.x;
    for (int half = 32; half > 0; half /= 2) {
        if (t < half) {
            v[t] += v[t + half];
            __syncthreads(); // BUG barrier-divergence
        }
    }
    __syncthreads(); // BUG barrier-divergence
}

int main() {
    float *d = uploaded(64);
    sum<<<1, 64>>>(d);
    return downloaded(d) != 2016;
}
