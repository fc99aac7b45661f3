// Halves and their pairs, in global and shared memory. Neighbouring halves do not race.
#include "../case.h"

#include <cuda_fp16.h>

__global__ void to_half(const float *from, half *to) {
    to[threadIdx.x] = from[threadIdx.x];
    to[threadIdx.x] *= __float2half(0.5F);
}

__global__ void square_and_add(const half2 *pairs, half *total) {
    __shared__ half2 squares[4];
    unsigned i = threadIdx.x;
    squares[i] = __hfma2(pairs[i], pairs[i], half2(0.F, 1.F));
    __syncthreads();
    half2 sum = squares[3 - i];
    sum += __shfl_xor_sync(0xf, sum, 1);
    if (i % 2 == 0) atomicAdd(total, __low2half(sum) + sum.y);
}

int main() {
    half *d = (half *)on_device(4), *d_total = (half *)uploaded(1), total;
    to_half<<<1, 8>>>(uploaded(8), d);
    square_and_add<<<1, 4>>>((half2 *)d, d_total);
    OK(cudaMemcpy(&total, d_total, sizeof total, D2H));
    bool ties_go_to_even = (float)half(2049) == 2048 && (float)half(2051.F) == 2052;
    return !ties_go_to_even || __half2float(total) != 39;
}
