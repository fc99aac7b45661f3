// Correct: 200 host threads, one after the other, each launch a kernel with a barrier.
#include "../case.h"
#include <thread>

__global__ void reverse(float *v) {
    __shared__ float tile[256];
    tile[threadIdx.x] = v[threadIdx.x];
    __syncthreads();
    v[threadIdx.x] = tile[255 - threadIdx.x];
}

int main() {
    float *d = uploaded(256);
    for (int k = 0; k < 200; k++) {
        std::thread worker([d] {
            reverse<<<1, 256>>>(d);
            OK(cudaDeviceSynchronize());
        });
        worker.join();
    }
    return device_differs(d, 256, 1);
}
