// 09-stack: transpose a stack of matrices (find the bug, about 30 minutes, 10 points)
//
// in holds `count` matrices of rows x cols floats, one after another. transpose_stack should put
// the transpose of each at the same place in out. Both arrays are in device memory. It works on
// its author's single matrix of 64 x 64, though more slowly than the author had hoped.
//
// There are three things to fix. Make it right for any count from 1 to 100, and any sides from 1
// to 1000. Where the sides are multiples of 64, it may cost 5 load sectors, 5 store sectors and 3
// shared wavefronts per 32 elements. Use plain loads and stores, and no atomics.
//
// Check it with `make homework`. Stuck? `make hint EX=09-stack`.
#include "common.h"

#define TILE 32

// A block has one thread per element of a tile, and takes that tile of every matrix in turn.
__global__ void stack_kernel(const float *in, float *out, int count, int rows, int cols) {
    // BEGIN SOLUTION
    __shared__ float tile[TILE][TILE + 1];
    int top = blockIdx.y * TILE, left = blockIdx.x * TILE, x = threadIdx.x, y = threadIdx.y;

    for (int matrix = 0; matrix < count; matrix++) {
        size_t start = (size_t)matrix * rows * cols;
        if (top + y < rows && left + x < cols) tile[y][x] = in[start + (top + y) * cols + left + x];
        __syncthreads();
        if (left + y < cols && top + x < rows)
            out[start + (left + y) * rows + top + x] = tile[x][y];
        __syncthreads(); // nobody may refill the tile while another still reads it
    }
    // STARTER: __shared__ float tile[TILE + 1][TILE]; // padded against bank conflicts
    // STARTER: int top = blockIdx.y * TILE, left = blockIdx.x * TILE;
    // STARTER: int x = threadIdx.x, y = threadIdx.y;
    // STARTER: if (top + y >= rows || left + x >= cols) return;
    // STARTER:
    // STARTER: for (int matrix = 0; matrix < count; matrix++) {
    // STARTER:     size_t start = (size_t)matrix * rows * cols;
    // STARTER:     tile[y][x] = in[start + (top + y) * cols + left + x];
    // STARTER:     __syncthreads();
    // STARTER:     out[start + (left + y) * rows + top + x] = tile[x][y];
    // STARTER: }
    // END SOLUTION
}

void transpose_stack(const float *in, float *out, int count, int rows, int cols) {
    dim3 grid((cols + TILE - 1) / TILE, (rows + TILE - 1) / TILE);
    stack_kernel<<<grid, dim3(TILE, TILE)>>>(in, out, count, rows, cols);
    CUDA_CHECK_LAUNCH();
}
