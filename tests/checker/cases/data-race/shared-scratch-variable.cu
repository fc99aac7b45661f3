// A temporary is declared __shared__, so all threads have the same one.
// SAYS drop __shared__
#include "../case.h"

__global__ void twice(float *v) {
    __shared__ float value;
    value = v[threadIdx.x];     // BUG data-race
    v[threadIdx.x] = 2 * value; // BUG data-race
}

int main() {
    float *d = uploaded(64);
    twice<<<1, 64>>>(d);
    return device_differs(d, 64, 2);
}
