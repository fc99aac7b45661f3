// Correct: the whole output is downloaded though only its front was written, and only that is read.
#include "../case.h"

__global__ void keep_multiples(const float *v, float *kept, int *count) {
    if ((int)v[threadIdx.x] % 10 == 0) kept[atomicAdd(count, 1)] = v[threadIdx.x];
}

int main() {
    float h[100], sum = 0, *kept = on_device(100);
    int count, *d_count;
    OK(cudaMalloc(&d_count, sizeof count));
    OK(cudaMemset(d_count, 0, sizeof count));
    keep_multiples<<<1, 100>>>(uploaded(100), kept, d_count);
    OK(cudaMemcpy(&count, d_count, sizeof count, D2H));
    OK(cudaMemcpy(h, kept, sizeof h, D2H));
    for (int i = 0; i < count; i++)
        sum += h[i];
    return sum != 450;
}
