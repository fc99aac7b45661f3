// A bug of each kind that leaves the simulator by another way: in a kernel, in a call, on the host.
#include <cublas_v2.h>

__global__ void kernel(int *a, int which) {
    __shared__ int shared;
    if (which == 0) a[threadIdx.x + 1] = 1;
    if (which == 1) shared = threadIdx.x, a[threadIdx.x] = shared;
    if (which == 2 && threadIdx.x < 5) __syncthreads();
    if (which == 2) __syncthreads();
    if (which == 3) a[threadIdx.x] += 1;
    while (which == 7 && *(volatile int *)a == 0)
        continue;
}

extern "C" int make_bug(int which) {
    int *a, *pinned, host[128] = {0};
    if (cudaError_t error = cudaMalloc(&a, 64 * sizeof(int))) return error;
    if (which != 3) cudaMemset(a, 0, 64 * sizeof(int));
    kernel<<<which == 7 ? 64 : 1, 64>>>(a, which);
    cudaGetLastError();
    if (which == 4) cudaMemcpy(a, host, sizeof host, cudaMemcpyHostToDevice);
    if (which == 5) host[0] = a[0];
    if (which == 6) {
        cudaMallocHost(&pinned, sizeof(int));
        cudaMemcpyAsync(pinned, a, sizeof(int), cudaMemcpyDeviceToHost);
        host[0] = *pinned;
    }
    if (which == 9) {
        cudaMallocHost(&pinned, 1 << 20);
        cudaFreeHost(pinned);
        host[0] = *pinned;
    }
    if (which == 8) {
        cublasHandle_t handle;
        float two = 2;
        cublasCreate(&handle);
        cublasSscal(handle, 65, &two, (float *)a, 1);
    }
    return cudaMemcpy(host, a, sizeof(int), cudaMemcpyDeviceToHost);
}

extern "C" int later_error(void) {
    return cudaDeviceSynchronize();
}
