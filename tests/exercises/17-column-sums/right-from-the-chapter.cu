// A model wrote this from the chapter alone, without seeing the solution.
#include "common.h"
#include "ptx.h"
#include "tensor_map.h"

#define BOX_ROWS 32

__global__ void sum_kernel(const __grid_constant__ CUtensorMap map, float *out, int rows,
                           int cols) {
    __shared__ __align__(1024) half box[BOX_ROWS][BOX_COLS];
    __shared__ uint64_t landed;
    int x = threadIdx.x, left = blockIdx.x * BOX_COLS;
    if (x == 0) init_barrier(&landed, 1);
    __syncthreads();

    float total = 0;
    for (int top = 0; top < rows; top += BOX_ROWS) {
        if (x == 0) {
            arrive_expecting(&landed, sizeof box);
            load_box(box, &map, 0, top, left, &landed);
        }
        wait_for_phase(&landed, top / BOX_ROWS);
        for (int y = 0; y < BOX_ROWS; y++)
            total += (float)box[y][x ^ (y % 8 * 8)];
        __syncthreads();
    }
    if (left + x < cols) out[left + x] = total;
}

void sum_columns(const half *in, float *out, int rows, int cols) {
    CUtensorMap map = tensor_map_of(in, 1, rows, cols, BOX_ROWS);
    sum_kernel<<<(cols + BOX_COLS - 1) / BOX_COLS, BOX_COLS>>>(map, out, rows, cols);
    CUDA_CHECK_LAUNCH();
}
