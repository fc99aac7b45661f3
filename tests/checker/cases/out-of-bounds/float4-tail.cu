// The count of float4s is rounded up, so the last load is half outside.
// SAYS ends inside this vector
#include "../case.h"

__global__ void copy_quads(const float4 *from, float4 *to) {
    to[threadIdx.x] = from[threadIdx.x]; // BUG out-of-bounds
}

int main() {
    float *from = uploaded(102), *to = on_device(104);
    copy_quads<<<1, (102 + 3) / 4>>>((float4 *)from, (float4 *)to);
    return device_differs(to, 102, 1);
}
