// 17-column-sums: column sums through TMA (write it, about 35 minutes, 10 points)
//
// Write the kernel of sum_columns, which sets out[col] to the sum of that column of in. in is rows
// x cols halves, and out is cols floats, both in device memory. rows is from 1 to 1000, and cols is
// a multiple of 8, up to 1000.
//
// Each block has 64 columns, and each thread one of them. TMA must load the matrix, box after box
// down those columns. The functions that you need are in common/ptx.h.
//
// Check it with `make homework`. Stuck? `make hint EX=17-column-sums`.
#include "common.h"
#include "ptx.h"
#include "tensor_map.h"

#define BOX_ROWS 32

__global__ void sum_kernel(const __grid_constant__ CUtensorMap map, float *out, int rows,
                           int cols) {
    // TODO: declare a box, aligned to 1024 bytes, and a barrier. Sum the columns.
}

void sum_columns(const half *in, float *out, int rows, int cols) {
    CUtensorMap map = tensor_map_of(in, 1, rows, cols, BOX_ROWS);
    sum_kernel<<<(cols + BOX_COLS - 1) / BOX_COLS, BOX_COLS>>>(map, out, rows, cols);
    CUDA_CHECK_LAUNCH();
}
