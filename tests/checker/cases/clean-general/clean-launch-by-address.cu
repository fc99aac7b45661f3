// cudaLaunchKernel takes kernels of every shape, however their address became a void *.
#include "../case.h"

#if !defined(__CUDA_RUNTIME_H__) || !defined(__DRIVER_TYPES_H__)
#error "NVIDIA's helper headers need these guards"
#endif

struct Line {
    float slope;
    double offset;
};

__global__ void draw(char shift, Line line, float *v) {
    v[threadIdx.x] = line.slope * (float)threadIdx.x + (float)line.offset + (float)shift;
}

namespace scaling {
template <class T, int By> __global__ void times(T *v) {
    v[threadIdx.x] *= By;
}
} // namespace scaling

__global__ void nothing(void) {
}

static void *const table[] = {(void *)nothing, (void *)&scaling::times<float, 2>};

int main() {
    float *d = on_device(20);
    Line line = {1, -3};
    char shift = 3;
    void *all[] = {&shift, (void *)&line, (void *)&d}, **last = all + 2;
    void (*chosen)(float *) = scaling::times<float, 5>;
    OK(cudaLaunchKernel((const void *)draw, 1, 20, all, 0, 0));
    OK(cudaLaunchKernel(table[0], 1, 1, NULL, 0, 0));
    OK(cudaLaunchKernel(table[1], 1, 20, last, 0, 0));
    OK(cudaLaunchKernel(scaling::times<float, 3>, 1, 20, last));
    OK(cudaLaunchKernel(reinterpret_cast<void *>(chosen), 1, 20, last, 0, 0));
    if (cudaLaunchKernel(chosen, 1, 2000, last) == cudaSuccess) return 1;
    return device_differs(d, 20, 30);
}
