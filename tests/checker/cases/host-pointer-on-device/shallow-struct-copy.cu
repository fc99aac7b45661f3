// A struct is uploaded, and the array that it points to stays on the host.
#include "../case.h"

struct Vector {
    int n;
    float *data;
};

__global__ void twice(Vector *v) {
    if ((int)threadIdx.x < v->n) v->data[threadIdx.x] *= 2; // BUG host-pointer-on-device
}

int main() {
    Vector h = {64, on_heap(64)}, *d;
    OK(cudaMalloc(&d, sizeof h));
    OK(cudaMemcpy(d, &h, sizeof h, H2D));
    twice<<<1, 64>>>(d);
    OK(cudaDeviceSynchronize());
    return differs(h.data, 64, 2);
}
