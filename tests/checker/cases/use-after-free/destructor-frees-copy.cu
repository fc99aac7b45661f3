// A wrapper is passed by value, and the copy's destructor frees the array.
#include "../case.h"

struct DeviceArray {
    float *data;
    ~DeviceArray() {
        cudaFree(data); // NOTE
    }
};

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= 2; // BUG use-after-free
}

static float first(DeviceArray array) {
    return downloaded(array.data);
}

int main() {
    DeviceArray array = {uploaded(64)};
    if (first(array) != 0) return 1;
    twice<<<1, 64>>>(array.data, 64);
    return device_differs(array.data, 64, 2);
}
