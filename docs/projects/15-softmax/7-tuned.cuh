// For many long rows: one block per row again, which keeps as much of the row on the chip as it
// can.
#include "6-split.cuh"

#define CHUNK_ITEMS 16
#define CHUNK (CHUNK_ITEMS * MOST_THREADS)

// The row's start stays in shared memory, its end in registers, and its middle in the L2 cache.
// __ldcs and __stcs are loads and stores that tell the cache: this will not be needed again.
__global__ void __launch_bounds__(MOST_THREADS)
    softmax_tuned(const float *in, float *out, unsigned cols, unsigned kept_count) {
    extern __shared__ float row_start[];
    in += (size_t)blockIdx.x * cols, out += (size_t)blockIdx.x * cols;

    float items[CHUNK_ITEMS];
    Summary own = {LOWEST, 0};
    for (unsigned start = 0; start < cols; start += CHUNK) {
        Summary chunk = {LOWEST, 0};
#pragma unroll
        for (int k = 0; k < CHUNK_ITEMS; k++) {
            unsigned i = start + k * MOST_THREADS + threadIdx.x;
            items[k] = i >= cols ? -INFINITY : i < kept_count ? __ldcs(&in[i]) : in[i];
        }
#pragma unroll
        for (int k = 0; k < CHUNK_ITEMS; k++) {
            unsigned i = start + k * MOST_THREADS + threadIdx.x;
            if (i < kept_count) row_start[i] = items[k];
            chunk.largest = fmaxf(chunk.largest, items[k]);
        }
#pragma unroll
        for (int k = 0; k < CHUNK_ITEMS; k++)
            chunk.sum += __expf(items[k] - chunk.largest);
        own = combine(own, chunk);
    }
    Summary row = combine_row(own);

    // Go backwards, to use first what was loaded last.
    float scale = 1 / row.sum;
    for (unsigned start = (cols - 1) / CHUNK * CHUNK;; start -= CHUNK) {
#pragma unroll
        for (int k = 0; k < CHUNK_ITEMS; k++) {
            unsigned i = start + k * MOST_THREADS + threadIdx.x;
            if (i < cols) __stcs(&out[i], __expf(items[k] - row.largest) * scale);
        }
        if (start == 0) return;
#pragma unroll
        for (int k = 0; k < CHUNK_ITEMS; k++) {
            unsigned i = start - CHUNK + k * MOST_THREADS + threadIdx.x;
            items[k] = i < kept_count ? row_start[i] : __ldcs(&in[i]);
        }
    }
}

static void launch_tuned(const Problem *p) {
    size_t sm_count = device_attribute(cudaDevAttrMultiProcessorCount);
    if (p->cols <= MOST_IN_REGISTERS || p->cols > 4 * MOST_IN_REGISTERS || p->rows < sm_count)
        return launch_split(p);

    // Leave a sixth for the L1 cache, through which the loads must pass.
    int kept_count = device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) * 5 / 6 /
                     sizeof(float) / MOST_THREADS * MOST_THREADS;
    int bytes = kept_count * sizeof(float);
    CUDA_CHECK(
        cudaFuncSetAttribute(softmax_tuned, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    softmax_tuned<<<p->rows, MOST_THREADS, bytes>>>(p->in, p->out, p->cols, kept_count);
}
