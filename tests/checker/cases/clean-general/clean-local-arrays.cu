// Correct: threads sort private arrays through pointers, and read string literals and a const
// table.
#include "../case.h"

__device__ const int order[5] = {3, 0, 4, 1, 2};

__device__ void sort_pair(float *low, float &high) {
    float least = fminf(*low, high);
    high = fmaxf(*low, high);
    *low = least;
}

__global__ void median_of_five(const float *v, float *out) {
    const char *digits = "01234";
    float window[5], copy[5] = {0};
    for (int k = 0; k < 5; k++)
        window[digits[k] - '0'] = v[threadIdx.x + order[k]];
    for (int pass = 0; pass < 5; pass++)
        for (int k = 0; k < 4; k++)
            sort_pair(&window[k], window[k + 1]);
    memcpy(copy, window, sizeof copy);
    __syncthreads();
    out[threadIdx.x] = copy[2] - 2;
}

int main() {
    float *out = on_device(64);
    median_of_five<<<1, 64>>>(uploaded(68), out);
    return device_differs(out, 64, 1);
}
