// The index is threadIdx.x alone, so every block works on the same elements.
#include "../case.h"

__global__ void twice(float *v) {
    v[threadIdx.x] *= 2; // BUG data-race
}

int main() {
    float *d = uploaded(1024);
    twice<<<4, 256>>>(d);
    return device_differs(d, 1024, 2);
}
