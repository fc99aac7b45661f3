// `found` is set only on a match, and only the last block has threads without one.
// SAYS uses `found`
#include "../case.h"

__device__ bool has_match(const float *v, int n, float wanted) {
    bool found;
    for (int k = 0; k < n; k++)
        if (v[k] == wanted) found = true;
    return found; // BUG uninitialized-read
}

__global__ void search(const float *v, int n, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = has_match(v, n, i) ? i : 0;
}

int main() {
    float *out = on_device(224);
    search<<<7, 32>>>(uploaded(200), 200, out); // NOTE
    return device_differs(out, 200, 1);
}
