// Correct: one lane of each warp adds the whole warp's count, inside a branch that splits the warp.
#include "../case.h"

__global__ void count_odd(const float *v, int n, float *count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned inside = __ballot_sync(0xffffffff, i < n);
    if (i < n) {
        unsigned odd = __ballot_sync(inside, (int)v[i] % 2);
        bool leads = (int)threadIdx.x % 32 == __ffs(inside) - 1;
        if (__any_sync(inside, odd != 0) && leads) atomicAdd(count, __popc(odd));
    }
}

int main() {
    float *count = uploaded(1);
    count_odd<<<2, 64>>>(uploaded(75), 75, count);
    return downloaded(count) != 37;
}
