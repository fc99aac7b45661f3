// Vectors that calls return are stored, and the host reads them.
#include "../case.h"

__global__ void count(float4 *v) {
    float first = 4 * threadIdx.x;
    v[threadIdx.x] = make_float4(first, first + 1, first + 2, first + 3);
}

int main() {
    float *d = on_device(128);
    count<<<1, 32>>>((float4 *)d);
    return device_differs(d, 128, 1);
}
