// Both kernels of `split` in one. Each part is read again soon, while it is still in the L2 cache.
#include "6-split.cuh"

#if __CUDA_ARCH__ == 750
#define BLOCKS_PER_SM 4 // a T4's SM holds only 1024 threads
#else
#define BLOCKS_PER_SM 6 // with fewer, too few loads are in flight
#endif

// As in chapter 13, one word holds a whole summary, so it needs no fence. The word is 0 until it
// is published, and a real summary is never 0.
typedef volatile unsigned long long Status;

static __device__ void publish(Status *status, Summary s) {
    *status = (unsigned long long)__float_as_uint(s.largest) << 32 | __float_as_uint(s.sum);
}

static __device__ Summary wait_for(Status *status) {
    unsigned long long word = 0;
    while (word == 0)
        word = *status;
    return {__uint_as_float(word >> 32), __uint_as_float((unsigned)word)};
}

// __ldcs and __stcs are a load and a store that tell the cache: this will not be needed again.
static __device__ void normalize_when_ready(const float *in, float *out, Status *statuses,
                                            Part part, size_t cols) {
    in += part.first + threadIdx.x, out += part.first + threadIdx.x;
    float items[PART_ITEMS];
#pragma unroll
    for (int k = 0; k < PART_ITEMS; k++)
        items[k] = k * THREADS + threadIdx.x < part.count ? __ldcs(&in[k * THREADS]) : 0;

    Summary own = {LOWEST, 0};
    for (size_t i = threadIdx.x; i < parts_of(cols); i += THREADS)
        own = combine(own, wait_for(&statuses[part.row * parts_of(cols) + i]));
    Summary row = combine_row(own);

    float scale = 1 / row.sum;
#pragma unroll
    for (int k = 0; k < PART_ITEMS; k++)
        if (k * THREADS + threadIdx.x < part.count)
            __stcs(&out[k * THREADS], __expf(items[k] - row.largest) * scale);
}

// A block summarizes one part, and then normalizes the part that lies `lag` before it.
__global__ void __launch_bounds__(THREADS, BLOCKS_PER_SM)
    softmax_tuned(Problem p, size_t parts, size_t lag, Status *statuses, unsigned *next_ticket) {
    __builtin_assume(blockDim.x == THREADS); // the loads then have constant offsets
    __shared__ unsigned ticket;
    if (threadIdx.x == 0) ticket = atomicAdd(next_ticket, 1);
    __syncthreads();
    if (ticket < parts) {
        Summary summary = summarize(p.in, part_at(ticket, p.cols));
        if (threadIdx.x == 0) publish(&statuses[ticket], summary);
    }
    if (ticket >= lag)
        normalize_when_ready(p.in, p.out, statuses, part_at(ticket - lag, p.cols), p.cols);
}

static void launch_tuned(const Problem *p) {
    if (p->cols <= MOST_IN_REGISTERS) return launch_registers(p);

    // With a lag of one row, a block waits only for blocks that started before it. With a little
    // more, those have usually published already.
    size_t parts = p->rows * parts_of(p->cols);
    size_t lag = parts_of(p->cols) + 3 * device_attribute(cudaDevAttrMultiProcessorCount);
    CUDA_CHECK(cudaMemsetAsync(p->summaries, 0, (parts + 1) * sizeof(Summary)));
    softmax_tuned<<<parts + lag, THREADS>>>(*p, parts, lag, (Status *)p->summaries,
                                            (unsigned *)&p->summaries[parts]);
}
