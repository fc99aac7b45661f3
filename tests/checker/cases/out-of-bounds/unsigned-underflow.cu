// An unsigned index minus one is four billion, so the test for the edge never fails.
#include "../case.h"

__global__ void shift(const float *v, float *out, int step) {
    long from = threadIdx.x - step;
    if (from >= 0) out[threadIdx.x] = v[from]; // BUG out-of-bounds
}

int main() {
    float *d = uploaded(32), *out = uploaded(32);
    shift<<<1, 32>>>(d, out, 1);
    return downloaded(out + 5) != 4;
}
