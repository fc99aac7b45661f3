// Each thread overwrites the element that its neighbour reads.
// SAYS a missing __syncthreads()
#include "../case.h"

__global__ void shift_left(float *v) {
    float next = v[threadIdx.x + 1]; // BUG data-race
    v[threadIdx.x] = next;           // BUG data-race
}

int main() {
    float *d = uploaded(65);
    shift_left<<<1, 64>>>(d);
    return downloaded(d + 31) != 32;
}
