// One kernel, with an online softmax. A warp takes one query, and its scores stay in registers.
#include "1-naive.cuh"

namespace fused {

const int QUERIES = 16, KEYS = WARP;

template <int SIZE> __global__ void __launch_bounds__(QUERIES *WARP) attention(Problem all) {
    __shared__ float q[QUERIES][SIZE], k[KEYS][SIZE + 1], v[KEYS][SIZE];
    Work work = work_of_block(all, QUERIES);
    Problem p = head_of(all, work.head);
    int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP, query = work.first + warp;
    for (int i = lane; i < SIZE; i += WARP)
        q[warp][i] = query < p.length ? (float)p.q[query * SIZE + i] : 0;

    float largest = -INFINITY, sum = 0, mixed[SIZE / WARP] = {};
    for (int first = 0; first < work.first + QUERIES; first += KEYS) {
        for (int i = threadIdx.x; i < KEYS * SIZE; i += blockDim.x) {
            bool is_inside = first + i / SIZE < p.length;
            k[i / SIZE][i % SIZE] = is_inside ? (float)p.k[first * SIZE + i] : 0;
            v[i / SIZE][i % SIZE] = is_inside ? (float)p.v[first * SIZE + i] : 0;
        }
        __syncthreads();

        // Each lane scores one key.
        float dot = 0;
        for (int i = 0; i < SIZE; i++)
            dot += q[warp][i] * k[lane][i];
        float score = first + lane <= query ? dot / sqrtf(SIZE) : -INFINITY;

        // What we have summed so far is rescaled to the new largest score.
        float earlier = largest;
        largest = fmaxf(largest, warp_max(score));
        float rescale = expf(earlier - largest), weight = expf(score - largest);
        sum = sum * rescale + warp_sum(weight);
        for (int j = 0; j < SIZE / WARP; j++)
            mixed[j] *= rescale;

        // Each lane mixes its own columns of the values.
        for (int key = 0; key < KEYS; key++) {
            float weight_of_key = __shfl_sync(ALL_LANES, weight, key);
            for (int j = 0; j < SIZE / WARP; j++)
                mixed[j] += weight_of_key * v[key][j * WARP + lane];
        }
        __syncthreads();
    }
    for (int j = 0; j < SIZE / WARP; j++)
        if (query < p.length) p.out[query * SIZE + j * WARP + lane] = __float2half(mixed[j] / sum);
}

static void launch(const Problem *p) {
    (p->size == 64 ? attention<64>
                   : attention<128>)<<<blocks_for(p, QUERIES), QUERIES * WARP>>>(*p);
}

} // namespace fused
