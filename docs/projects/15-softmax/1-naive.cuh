// One thread per row. It reads the row three times.
#include "problem.h"

__global__ void softmax_naive(const float *in, float *out, size_t rows, size_t cols) {
    size_t row = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows) return;
    in += row * cols, out += row * cols;

    float largest = LOWEST;
    for (size_t i = 0; i < cols; i++)
        largest = fmaxf(largest, in[i]);

    double sum = 0; // one thread may add millions of terms
    for (size_t i = 0; i < cols; i++)
        sum += expf(in[i] - largest);

    for (size_t i = 0; i < cols; i++)
        out[i] = expf(in[i] - largest) / (float)sum;
}

static void launch_naive(const Problem *p) {
    softmax_naive<<<divide_rounding_up(p->rows, 64), 64>>>(p->in, p->out, p->rows, p->cols);
}
