// Correct: pointers are formed before and past the array, and only used inside it.
#include "../case.h"

__global__ void twice_from_one(float *one_based, const float *end) {
    for (float *p = one_based + 1 + threadIdx.x; p < end; p += blockDim.x)
        *p *= 2;
}

int main() {
    float *d = uploaded(100);
    twice_from_one<<<1, 32>>>(d - 1, d + 100);
    OK(cudaMemcpy(d + 100, d, 0, D2D));
    return device_differs(d, 100, 2);
}
