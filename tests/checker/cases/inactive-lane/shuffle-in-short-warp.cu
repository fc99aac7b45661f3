// A block of 48 threads has a second warp of 16, whose shuffles fetch from lanes that do not exist.
// SAYS its warp does not have
#include "../case.h"

__global__ void total(const float *v, float *result) {
    float mine = v[threadIdx.x];
    for (int gap = 16; gap > 0; gap /= 2)
        mine += __shfl_xor_sync(0xffffffff, mine, gap); // BUG inactive-lane
    if (threadIdx.x % 32 == 0) atomicAdd(result, mine);
}

int main() {
    float *v = uploaded(48), *result = on_device(1), h;
    OK(cudaMemset(result, 0, sizeof h));
    total<<<1, 48>>>(v, result);
    OK(cudaMemcpy(&h, result, sizeof h, D2H));
    OK(cudaFree(v));
    OK(cudaFree(result));
    printf("%.0f, expected %d\n", h, 47 * 48 / 2);
    return h != 47 * 48 / 2;
}
