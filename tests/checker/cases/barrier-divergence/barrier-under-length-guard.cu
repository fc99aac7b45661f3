// The barrier is inside the guard, so the spare threads end without reaching it.
// SIMULATOR ONLY: older cards may deadlock
#include "../case.h"

__global__ void reverse(float *v, int n) {
    __shared__ float tile[128];
    int i = threadIdx.x;
    if (i < n) {
        tile[i] = v[i];
        __syncthreads(); // WARN barrier-divergence
        v[i] = n - 1 - tile[n - 1 - i];
    }
}

int main() {
    float *d = uploaded(100);
    reverse<<<1, 128>>>(d, 100);
    return device_differs(d, 100, 1);
}
