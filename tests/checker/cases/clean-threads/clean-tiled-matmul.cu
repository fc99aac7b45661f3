// Correct: a tiled matrix product whose sides are no multiple of the tile, with C++ host code.
#include <iostream>
#include <vector>

constexpr int TILE = 8;

__global__ void multiply(const float *__restrict__ a, const float *__restrict__ b, float *c,
                         int n) {
    __shared__ float tile_a[TILE][TILE], tile_b[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
    float sum = 0;
    for (int at = 0; at < n; at += TILE) {
        tile_a[y][x] = row < n && at + x < n ? a[row * n + at + x] : 0;
        tile_b[y][x] = column < n && at + y < n ? b[(at + y) * n + column] : 0;
        __syncthreads();
#pragma unroll
        for (int k = 0; k < TILE; k++)
            sum += tile_a[y][k] * tile_b[k][x];
        __syncthreads();
    }
    if (row < n && column < n) c[row * n + column] = sum;
}

// SAYS corner = 2470
int main() {
    const int n = 20;
    std::vector<float> a(n * n), c(n * n);
    for (int i = 0; i < n * n; i++)
        a[i] = i / n + i % n;
    const size_t bytes = a.size() * sizeof(float);
    float *d_a, *d_c;
    cudaMalloc(reinterpret_cast<void **>(&d_a), bytes);
    cudaMalloc(reinterpret_cast<void **>(&d_c), bytes);
    cudaMemcpy(d_a, a.data(), bytes, cudaMemcpyHostToDevice);
    multiply<<<dim3{3, 3}, dim3{TILE, TILE}>>>(d_a, d_a, d_c, n);
    cudaMemcpy(&c[0], d_c, bytes, cudaMemcpyDeviceToHost);
    std::cout << "corner = " << c.front() << std::endl;
    return c.back() != 16910;
}
