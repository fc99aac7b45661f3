// 19-int4: weights in 4 bits (go further, about 45 minutes, 10 points)
//
// Four bits give only 16 values, so one scale per row is not enough. Each group of 32 neighbouring
// weights gets its own. Write matvec_int4, which computes out = weights times in:
//
//     weight(row, col) = (code(row, col) - 8) * scales[row * (cols / 32) + col / 32]
//
// A code is from 0 to 15. packed has cols / 2 bytes for each row: the low 4 bits of a byte are the
// code of an even column, and the high 4 bits that of the next column.
//
// All four arrays are in device memory, and aligned to 16 bytes. rows is from 1 to 50,000, and cols
// is a multiple of 32 up to 8192.
//
// Four of the points are for speed, at 64 x 2048. Use at least 8 threads per row, and at most 0.55
// load requests per 32 weights. That includes the loads of in and scales.
//
// Check it with `make homework`. Stuck? `make hint EX=19-int4`.
#include "common.h"

#define THREADS 256
#define WARP 32

__device__ float warp_sum(float value) {
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(0xffffffffu, value, distance);
    return value;
}

// One warp per row. A lane takes eight weights at a time.
__global__ void matvec(const uint8_t *packed, const float *scales, const float *in, float *out,
                       int rows, int cols) {
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / WARP, lane = threadIdx.x % WARP;
    if (row >= rows) return;
    float sum = 0;
    for (int col = 8 * lane; col < cols; col += 8 * WARP) {
        unsigned codes = *(const unsigned *)&packed[((size_t)row * cols + col) / 2];
        float4 a = *(const float4 *)&in[col], b = *(const float4 *)&in[col + 4];
        float x[8] = {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w}, part = 0;
        for (int i = 0; i < 8; i++)
            part += ((int)(codes >> 4 * i & 15) - 8) * x[i];
        sum += part * scales[row * (cols / 32) + col / 32];
    }
    sum = warp_sum(sum);
    if (lane == 0) out[row] = sum;
}

void matvec_int4(const uint8_t *packed, const float *scales, const float *in, float *out, int rows,
                 int cols) {
    matvec<<<divide_rounding_up(rows * WARP, THREADS), THREADS>>>(packed, scales, in, out, rows,
                                                                  cols);
    CUDA_CHECK_LAUNCH();
}
