// A pair of halves is loaded whole, so it must start at an even element.
// NOT WITH CLANG: it does not check the alignment of a struct that is copied whole
#include "../case.h"

#include <cuda_fp16.h>

__global__ void add_pairs(const half *v, float *sums) {
    half2 pair = *(const half2 *)&v[threadIdx.x]; // BUG misaligned
    sums[threadIdx.x] = __low2float(pair) + __high2float(pair);
}

int main() {
    float *sums = on_device(8);
    add_pairs<<<1, 8>>>((half *)uploaded(8), sums);
    return downloaded(sums) != 0;
}
