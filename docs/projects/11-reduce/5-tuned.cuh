// Thread coarsening with vectorized loads: each thread first sums 16 floats, loaded as 4 float4s.
#include "4-shuffles.cuh"

#define LOADS_PER_THREAD 4
#define LOADS_PER_BLOCK (THREADS * LOADS_PER_THREAD)

// `in` must be aligned to 16 bytes, as every address from cudaMalloc is.
__global__ void __launch_bounds__(THREADS) sum_tuned(const float *in, double *total, size_t count) {
    const float4 *in4 = (const float4 *)in;
    const float4 zeros = {0, 0, 0, 0};

    float sum = 0;
    size_t i = (size_t)blockIdx.x * LOADS_PER_BLOCK + threadIdx.x;
#pragma unroll
    for (int k = 0; k < LOADS_PER_THREAD; k++, i += THREADS) {
        float4 v = i < count / 4 ? in4[i] : zeros;
        sum += (v.x + v.y) + (v.z + v.w);
    }
    // The last count % 4 floats do not fill a float4, so block 0 loads them one by one.
    if (blockIdx.x == 0 && threadIdx.x < count % 4) sum += in[count - 1 - threadIdx.x];

    add_block_to_total(sum, total);
}

static void launch_tuned(const Problem *p) {
    clear_total(p);
    sum_tuned<<<blocks_for(p, 4 * LOADS_PER_BLOCK), THREADS>>>(p->in, p->total, p->count);
    round_total<<<1, 1>>>(p->total, p->out);
}
