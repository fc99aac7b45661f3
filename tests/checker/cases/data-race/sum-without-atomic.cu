// Every thread adds to one total with a plain +=.
// SAYS Use atomicAdd
#include "../case.h"

__global__ void sum(const float *v, float *total) {
    *total += v[threadIdx.x]; // BUG data-race
}

int main() {
    float *total = uploaded(1);
    sum<<<1, 100>>>(uploaded(100), total);
    return downloaded(total) != 4950;
}
