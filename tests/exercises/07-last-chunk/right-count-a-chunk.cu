__device__ int found;

__global__ void count(const int *values, int n, int limit) {
    int mine = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        mine += values[i] > limit;
    atomicAdd(&found, mine);
}

size_t count_above(const int *values, size_t n, int limit, size_t chunk) {
    int *buffer;
    size_t total = 0;
    cudaMalloc(&buffer, chunk * sizeof *buffer);
    while (n > 0) {
        int length = min(n, chunk), part = 0;
        cudaMemcpyToSymbol(found, &part, sizeof part);
        cudaMemcpy(buffer, values, length * sizeof *buffer, cudaMemcpyDefault);
        count<<<16, 128>>>(buffer, length, limit);
        cudaMemcpyFromSymbol(&part, found, sizeof part);
        total += part, values += length, n -= length;
    }
    cudaFree(buffer);
    return total;
}
