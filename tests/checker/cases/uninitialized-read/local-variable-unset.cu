// The accumulator is never set to zero.
// SAYS uses `sum`
#include "../case.h"

__global__ void four_times(const float *v, float *out, int repeats) {
    float rounds = repeats < 8 ? repeats : 8, sum;
    for (int k = 0; k < rounds; k++)
        sum += v[threadIdx.x]; // BUG uninitialized-read
    out[threadIdx.x] = sum;    // BUG uninitialized-read
}

int main() {
    float *out = on_device(64);
    four_times<<<1, 64>>>(uploaded(64), out, 4);
    return device_differs(out, 64, 4);
}
