// Correct: many threads store the same value in one flag, so their order cannot matter.
#include "../case.h"

__global__ void any_above(const float *v, float limit, float *found) {
    __shared__ bool in_block;
    if (threadIdx.x == 0) in_block = false;
    __syncthreads();
    if (v[blockIdx.x * blockDim.x + threadIdx.x] > limit) in_block = true;
    __syncthreads();
    if (in_block) *found = 1;
}

int main() {
    float *found = uploaded(1);
    any_above<<<4, 64>>>(uploaded(256), 100, found);
    return downloaded(found) != 1;
}
