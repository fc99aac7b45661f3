// 18-window: a sliding window (go further, about 40 minutes, 10 points)
//
// Some models let a query see only the latest `window` keys: its own, and the window - 1 before it.
// The kernel below computes ordinary causal attention, for one head of size 64. Give it such a
// window.
//
// q, k and v are length x 64 halves, and out is length x 64 floats, all in device memory. length is
// a multiple of 16, up to 4096, and window is from 1 to 4096.
//
// The work per query must grow with the window, and not with the length. At a length of 160 and a
// window of 32, the tensor cores may work on at most 64 keys per query.
//
// Check it with `make homework`. Stuck? `make hint EX=18-window`.
#include <float.h>

#include "common.h"
#include "ptx.h"

#define SIZE 64
#define WARP 32
#define ALL_LANES 0xffffffffu
#define TILE 16 // a block is one warp. It has 16 queries, and takes 16 keys at a time

typedef half Tile[TILE][SIZE + 8];

__device__ void copy_tile(Tile tile, const half *rows) {
    for (int i = 8 * threadIdx.x; i < TILE * SIZE; i += 8 * WARP)
        *(uint4 *)&tile[i / SIZE][i % SIZE] = *(const uint4 *)&rows[i];
}

__global__ void attention_kernel(const half *q, const half *k, const half *v, float *out,
                                 int window) {
    __shared__ __align__(16) Tile queries, keys, values;
    int lane = threadIdx.x, top = blockIdx.x * TILE;
    copy_tile(queries, &q[top * SIZE]);

    // A lane has parts of two rows: lane / 4, and the row 8 lower.
    float sum[2] = {}, mixed[SIZE / 8][4] = {};
    float largest[2] = {-INFINITY, -INFINITY};
    int start = 0;
    for (int first = start; first <= top; first += TILE) {
        copy_tile(keys, &k[first * SIZE]);
        copy_tile(values, &v[first * SIZE]);
        __syncwarp();

        float scores[2][4] = {};
        uint32_t a[4], b[4];
        for (int depth = 0; depth < SIZE; depth += 16) {
            load_matrices(a, &queries[lane % 16][depth + lane / 16 * 8]);
            load_matrices(b, &keys[lane / 16 * 8 + lane % 8][depth + lane / 8 % 2 * 8]);
            mma(scores[0], a, b[0], b[1]);
            mma(scores[1], a, b[2], b[3]);
        }

        for (int r = 0; r < 2; r++) {
            float own[4], earlier = largest[r];
            for (int i = 0; i < 4; i++) {
                int query = top + lane / 4 + 8 * r, key = first + i / 2 * 8 + lane % 4 * 2 + i % 2;
                bool is_visible = key <= query;
                own[i] = is_visible ? scores[i / 2][2 * r + i % 2] / 8 : -INFINITY;
                largest[r] = fmaxf(largest[r], own[i]);
            }
            largest[r] = fmaxf(largest[r], __shfl_xor_sync(ALL_LANES, largest[r], 1));
            largest[r] = fmaxf(largest[r], __shfl_xor_sync(ALL_LANES, largest[r], 2));

            float rescale = expf(earlier - largest[r]);
            sum[r] *= rescale;
            for (int j = 0; j < SIZE / 8; j++)
                mixed[j][2 * r] *= rescale, mixed[j][2 * r + 1] *= rescale;
            for (int i = 0; i < 4; i++)
                sum[r] += own[i] = expf(own[i] - largest[r]);
            a[r] = pack_halves(own[0], own[1]);
            a[2 + r] = pack_halves(own[2], own[3]);
        }

        for (int j = 0; j < SIZE / 8; j += 2) {
            load_transposed_matrices(b, &values[lane % 16][8 * j + lane / 16 * 8]);
            mma(mixed[j], a, b[0], b[1]);
            mma(mixed[j + 1], a, b[2], b[3]);
        }
        __syncwarp();
    }

    for (int r = 0; r < 2; r++) {
        sum[r] += __shfl_xor_sync(ALL_LANES, sum[r], 1);
        sum[r] += __shfl_xor_sync(ALL_LANES, sum[r], 2);
        for (int i = 0; i < SIZE / 4; i++)
            out[(top + lane / 4 + 8 * r) * SIZE + i / 2 * 8 + lane % 4 * 2 + i % 2] =
                mixed[i / 2][2 * r + i % 2] / sum[r];
    }
}

void attention(const half *q, const half *k, const half *v, float *out, int length, int window) {
    attention_kernel<<<length / TILE, WARP>>>(q, k, v, out, window);
    CUDA_CHECK_LAUNCH();
}
