// The row stays in shared memory, so it is read from global memory only once.
#include "3-online.cuh"

#define MOST_SHARED_FLOATS 12000 // a little under 48 KiB, which every card gives to a block

// Each thread reads only what it stored itself, so `kept` needs no barrier.
__global__ void softmax_shared(const float *in, float *out, size_t cols) {
    extern __shared__ float kept[]; // the launch gives its size
    in += blockIdx.x * cols, out += blockIdx.x * cols;

    float largest = LOWEST;
    for (size_t i = threadIdx.x; i < cols; i += THREADS) {
        kept[i] = in[i];
        largest = fmaxf(largest, kept[i]);
    }
    largest = row_reduce<MAX>(largest);

    float sum = 0;
    for (size_t i = threadIdx.x; i < cols; i += THREADS) {
        kept[i] = expf(kept[i] - largest);
        sum += kept[i];
    }
    float scale = 1 / row_reduce<SUM>(sum);

    for (size_t i = threadIdx.x; i < cols; i += THREADS)
        out[i] = kept[i] * scale;
}

static void launch_shared(const Problem *p) {
    if (p->cols > MOST_SHARED_FLOATS) return launch_online(p);
    softmax_shared<<<p->rows, THREADS, p->cols * sizeof(float)>>>(p->in, p->out, p->cols);
}
