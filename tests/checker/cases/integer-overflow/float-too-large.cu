// A float does not fit in an int. A GPU clamps it, where x86 would give INT_MIN.
#include <limits.h>

#include "../case.h"

__global__ void quantize(float *v, float scale) {
    int level = scale * (threadIdx.x + 1); // WARN integer-overflow
    v[threadIdx.x] = level == INT_MAX ? threadIdx.x : 0;
}

int main() {
    float *v = on_device(32);
    quantize<<<1, 32>>>(v, 3e9f);
    return device_differs(v, 32, 1);
}
