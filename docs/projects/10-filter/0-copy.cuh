// The baseline. A copy reads and writes each pixel once, and no filter can move fewer bytes.
#include "problem.h"

#define COPY_THREADS 256
#define COPY_STEPS 4 // pixels per thread

__global__ void copy_picture(const float *__restrict__ in, float *__restrict__ out, size_t count) {
    size_t i = (size_t)blockIdx.x * COPY_THREADS * COPY_STEPS + threadIdx.x;
    for (int step = 0; step < COPY_STEPS; step++, i += COPY_THREADS)
        if (i < count) out[i] = in[i];
}

static void launch_copy(const Problem *p) {
    size_t count = p->rows * p->cols;
    unsigned blocks = tiles_along(count, COPY_THREADS * COPY_STEPS);
    copy_picture<<<blocks, COPY_THREADS>>>(p->in, p->out, count);
}
