// The smallest fix: the threads at the border load the corners too, and nobody returns early.
#include "common.h"

__constant__ float weights[9];

__global__ void filter3_kernel(const float *in, float *out, int rows, int cols) {
    __shared__ float tile[18][18];
    int x = threadIdx.x, y = threadIdx.y, row = 16 * blockIdx.y + y, col = 16 * blockIdx.x + x;
    for (int i = -(y == 0); i <= (y == 15); i++) {
        for (int j = -(x == 0); j <= (x == 15); j++) {
            bool inside = row + i >= 0 && row + i < rows && col + j >= 0 && col + j < cols;
            tile[y + 1 + i][x + 1 + j] = inside ? in[(row + i) * cols + col + j] : 0;
        }
    }
    __syncthreads();

    float sum = 0;
    for (int k = 0; k < 9; k++)
        sum += weights[k] * tile[y + k / 3][x + k % 3];
    if (row < rows && col < cols) out[row * cols + col] = sum;
}

void filter3(const float *in, float *out, int rows, int cols, const float *h_weights) {
    CUDA_CHECK(cudaMemcpyToSymbol(weights, h_weights, sizeof weights));
    dim3 grid((cols + 15) / 16, (rows + 15) / 16);
    filter3_kernel<<<grid, dim3(16, 16)>>>(in, out, rows, cols);
    CUDA_CHECK_LAUNCH();
}
