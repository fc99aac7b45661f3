// The online softmax of 16 queries, on sums that lie as mma() leaves them. A lane has parts of two
// rows: lane / 4 in elements 0 and 1 of each piece, and the row 8 lower in elements 2 and 3.
#pragma once
#include "problem.h"
#include "ptx.h"

template <int SIZE> struct Rows {
    float mixed[SIZE / 8][4] = {};             // the weighted sums of the values
    float largest[2] = {-INFINITY, -INFINITY}; // of the scores so far, or a little less
    float sum[2] = {};                         // of this lane's weights so far
    float rescale[2];                          // by how much the latest keys shrink all before them
};

// Hides the keys that come after each query. `query` and `key` are those of the upper left score.
template <int PIECES> static __device__ void mask(float (&scores)[PIECES][4], int query, int key) {
    if (key + 8 * PIECES - 1 <= query) return;
    int lane = threadIdx.x % WARP;
#pragma unroll
    for (int j = 0; j < PIECES; j++)
        for (int i = 0; i < 4; i++)
            if (key + 8 * j + lane % 4 * 2 + i % 2 > query + lane / 4 + i / 2 * 8)
                scores[j][i] = -INFINITY;
}

// Replaces the scores by their weights. Four neighbouring lanes share each row.
// `largest * scale` is rounded, so the scores must be below about 10 million.
template <int SIZE, int PIECES>
static __device__ void weigh(Rows<SIZE> &rows, float (&scores)[PIECES][4]) {
    const float scale = M_LOG2E / sqrtf(SIZE); // e^x is 2^(x log2 e)
#pragma unroll
    for (int r = 0; r < 2; r++) {
        float largest = rows.largest[r];
        for (int j = 0; j < PIECES; j++)
            largest = fmaxf(largest, fmaxf(scores[j][2 * r], scores[j][2 * r + 1]));
        largest = fmaxf(largest, __shfl_xor_sync(ALL_LANES, largest, 1));
        largest = fmaxf(largest, __shfl_xor_sync(ALL_LANES, largest, 2));

        // Weights of up to 2^8 fit in a half. So a slightly larger score need not change anything.
        if ((largest - rows.largest[r]) * scale < 8) largest = rows.largest[r];
        rows.rescale[r] = fast_exp2((rows.largest[r] - largest) * scale);
        rows.largest[r] = largest;
        rows.sum[r] *= rows.rescale[r];
#pragma unroll
        for (int j = 0; j < PIECES; j++)
            for (int i = 2 * r; i < 2 * r + 2; i++) {
                scores[j][i] = fast_exp2(fmaf(scores[j][i], scale, -largest * scale));
                rows.sum[r] += scores[j][i];
            }
    }
}

template <int SIZE> static __device__ void rescale_mixed(Rows<SIZE> &rows) {
    if (__all_sync(ALL_LANES, rows.rescale[0] == 1 && rows.rescale[1] == 1)) return;
#pragma unroll
    for (int j = 0; j < SIZE / 8; j++)
        for (int i = 0; i < 4; i++)
            rows.mixed[j][i] *= rows.rescale[i / 2];
}

// Two neighbouring pieces of sums lie in the lanes just as one left factor of mma() must.
template <int PIECES>
static __device__ void round_to_factors(uint32_t (&factors)[PIECES / 2][4],
                                        float (&weights)[PIECES][4]) {
#pragma unroll
    for (int j = 0; j < PIECES; j++)
        for (int r = 0; r < 2; r++)
            factors[j / 2][j % 2 * 2 + r] = pack_halves(weights[j][2 * r], weights[j][2 * r + 1]);
}

template <int SIZE>
static __device__ void store_rows(const Problem &p, Rows<SIZE> &rows, int query) {
    int lane = threadIdx.x % WARP;
#pragma unroll
    for (int r = 0; r < 2; r++) {
        float sum = rows.sum[r] + __shfl_xor_sync(ALL_LANES, rows.sum[r], 1);
        float scale = 1 / (sum + __shfl_xor_sync(ALL_LANES, sum, 2));
        int row = query + lane / 4 + 8 * r;
#pragma unroll
        for (int j = 0; j < SIZE / 8; j++)
            if (row < p.length)
                *(half2 *)&p.out[row * SIZE + 8 * j + lane % 4 * 2] = __floats2half2_rn(
                    rows.mixed[j][2 * r] * scale, rows.mixed[j][2 * r + 1] * scale);
    }
}
