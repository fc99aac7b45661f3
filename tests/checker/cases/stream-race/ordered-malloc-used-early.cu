// Memory is allocated in one stream and used in another, with nothing between.
#include "../case.h"

static __global__ void fill(float *v) {
    v[threadIdx.x] = (float)threadIdx.x; // BUG stream-race
}

int main() {
    float *d;
    OK(cudaMallocAsync(&d, 64 * sizeof(float), blocking_stream())); // NOTE
    fill<<<1, 64, 0, blocking_stream()>>>(d);
    return device_differs(d, 64, 1);
}
// SAYS may not be allocated yet
