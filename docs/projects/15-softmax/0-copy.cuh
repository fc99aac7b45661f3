// The baseline. A softmax must read and write each element once, as a copy does.
#include "problem.h"

__global__ void copy_floats(const float *in, float *out, size_t n) {
    size_t i = 4 * ((size_t)blockIdx.x * blockDim.x + threadIdx.x);
    if (i + 4 <= n) {
        *(float4 *)&out[i] = *(const float4 *)&in[i];
    } else {
        for (; i < n; i++)
            out[i] = in[i];
    }
}

static void launch_copy(const Problem *p) {
    size_t n = p->rows * p->cols;
    copy_floats<<<divide_rounding_up(n, 4 * 256), 256>>>(p->in, p->out, n);
}
