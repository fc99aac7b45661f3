// Spare threads return before a barrier. Cards let that pass, so it is only a warning.
// SIMULATOR ONLY: older cards may deadlock
#include "../case.h"

__global__ void reverse(float *v, int n) {
    __shared__ float tile[128];
    int t = threadIdx.x;
    if (t >= n) return;
    tile[t] = v[t];
    __syncthreads(); // WARN barrier-divergence
    v[t] = tile[n - 1 - t];
}

int main() {
    float *d = uploaded(100);
    reverse<<<1, 128>>>(d, 100);
    return downloaded(d) != 99;
}
