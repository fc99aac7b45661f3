// Threads spin on a flag that is neither volatile nor atomic, so a compiler may read it only once.
// RIGHT WITH --fast
// SIMULATOR ONLY: it may deadlock
#include "../case.h"

__global__ void wait_for_last(float *out) {
    __shared__ int flags[4];
    int t = threadIdx.x, seen, spins = 0;
    if (t < 4) flags[t] = 0;
    __syncthreads();
    if (t == 63) flags[0] = 1; // BUG data-race
    while (!flags[0])          // BUG data-race
        ;
    if (t == 62) flags[1] = 1;
    do {
        seen = flags[1];
    } while (seen == 0);
    if (t == 61) flags[2] = 1;
    for (;;)
        if (flags[2]) break;
    if (t == 60) flags[3] = 1;
    while (flags[3] == 0)
        spins++;
    out[t] = spins < 0 ? 0 : t * flags[0] * seen * flags[2] * flags[3];
}

int main() {
    float *out = on_device(64);
    wait_for_last<<<1, 64>>>(out);
    return device_differs(out, 64, 1);
}
