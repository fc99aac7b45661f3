// Threads store different values in one place, and the program wants the largest.
#include "../case.h"

__global__ void last_match(const float *v, float *found) {
    if (v[threadIdx.x] > 60) *found = threadIdx.x; // BUG data-race
}

int main() {
    float *found = uploaded(1);
    last_match<<<1, 128>>>(uploaded(128), found);
    return downloaded(found) != 127;
}
