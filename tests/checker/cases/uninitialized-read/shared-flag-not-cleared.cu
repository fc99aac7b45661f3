// A shared flag is set when a value is found, and is never cleared first.
#include "../case.h"

__global__ void find(const float *v, float wanted, float *answer) {
    __shared__ int found;
    if (v[threadIdx.x] == wanted) found = 1;
    __syncthreads();
    if (threadIdx.x == 0) *answer = found == 1; // BUG uninitialized-read
}

int main() {
    float *answer = on_device(1), got;
    find<<<1, 32>>>(uploaded(32), -1, answer);
    OK(cudaMemcpy(&got, answer, sizeof got, D2H));
    return got != 0;
}
