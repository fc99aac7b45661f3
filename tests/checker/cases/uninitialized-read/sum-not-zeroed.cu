// The total is added to without being set first. Fresh device memory often is zero.
#include "../case.h"

__global__ void sum(const float *v, float *total) {
    atomicAdd(total, v[threadIdx.x]); // BUG uninitialized-read
}

int main() {
    float *total = on_device(1);
    sum<<<1, 100>>>(uploaded(100), total);
    return downloaded(total) != 4950;
}
