// A kernel in a shared library, for Python to call. docs/python.md explains it.
#include <cuda_runtime.h>

__global__ void axpy_kernel(float a, const float *x, const float *y, float *out, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = a * x[i] + y[i];
}

// For arrays that are on the device already. It only queues the kernel.
extern "C" cudaError_t axpy_on_device(float a, const float *x, const float *y, float *out, size_t n,
                                      cudaStream_t stream) {
    if (n > 0) axpy_kernel<<<(n + 255) / 256, 256, 0, stream>>>(a, x, y, out, n);
    return cudaGetLastError();
}

// For arrays on the host. It returns its error, since CUDA_CHECK would end Python.
extern "C" cudaError_t axpy(float a, const float *x, const float *y, float *out, size_t n) {
    size_t bytes = n * sizeof(float);
    float *d_x = NULL, *d_y = NULL;
    cudaError_t error = cudaMalloc(&d_x, bytes);
    if (!error) error = cudaMalloc(&d_y, bytes);
    if (!error) error = cudaMemcpy(d_x, x, bytes, cudaMemcpyHostToDevice);
    if (!error) error = cudaMemcpy(d_y, y, bytes, cudaMemcpyHostToDevice);
    if (!error) error = axpy_on_device(a, d_x, d_y, d_y, n, 0);
    if (!error) error = cudaMemcpy(out, d_y, bytes, cudaMemcpyDeviceToHost);
    cudaError_t x_freed = cudaFree(d_x), y_freed = cudaFree(d_y);
    return error ? error : x_freed ? x_freed : y_freed;
}

extern "C" const char *error_text(cudaError_t error) {
    return cudaGetErrorString(error);
}
