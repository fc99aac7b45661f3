// A float4 is loaded from an address that is not a multiple of 16.
// NOT WITH CLANG: it copies a whole struct with memcpy, which hides the alignment
#include "../case.h"

__global__ void copy_quads(const float *from, float4 *to) {
    to[threadIdx.x] = ((const float4 *)from)[threadIdx.x]; // BUG misaligned
}

int main() {
    float *from = uploaded(129), *to = on_device(128);
    copy_quads<<<1, 32>>>(from + 1, (float4 *)to);
    return downloaded(to) != 1;
}
