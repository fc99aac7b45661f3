// Correct: the host and a kernel take turns at a managed struct, array and variable.
// SIMULATOR ONLY: uses managed memory
#include "../case.h"

struct Vector {
    int n;
    float *data;
};

__managed__ int touched;

__global__ void twice(Vector *v) {
    for (int i = threadIdx.x; i < v->n; i += blockDim.x) {
        v->data[i] *= 2;
        atomicAdd(&touched, 1);
    }
}

int main() {
    Vector *v;
    OK(cudaMallocManaged(&v, sizeof *v));
    OK(cudaStreamAttachMemAsync(0, v, 0, cudaMemAttachGlobal));
    OK(cudaStreamSynchronize(0));
    OK(cudaMallocManaged(&v->data, 500 * sizeof(float)));
    v->n = 500;
    ramp(v->data, v->n);
    touched = 1;
    twice<<<1, 128>>>(v);
    OK(cudaDeviceSynchronize());
    return differs(v->data, v->n, 2) || touched != 501;
}
