// The last lane shifts by 32, which C leaves undefined. A GPU gives 0, so the mask is right there.
#include "../case.h"

__global__ void count_lanes(float *counts) {
    unsigned up_to_me = (1u << (threadIdx.x + 1)) - 1; // WARN integer-overflow
    counts[threadIdx.x] = __popc(up_to_me) - 1;
}

int main() {
    float *counts = on_device(32);
    count_lanes<<<1, 32>>>(counts);
    return device_differs(counts, 32, 1);
}
