// The small operations of a layer, each as a kernel of its own. Each takes a batch of tokens.
#pragma once
#include "reduce.cuh"
#include "weights.cuh"

// One block per token. It looks up the token's row.
__global__ void embed(Matrix embedding, const int *tokens, float *x) {
    for (int i = threadIdx.x; i < embedding.cols; i += THREADS)
        x[blockIdx.x * embedding.cols + i] = weight_at(embedding, tokens[blockIdx.x], i);
}

// One warp per token.
__global__ void rms_norm(Config c, const float *gains, const float *in, float *out) {
    in += blockIdx.x * c.width, out += blockIdx.x * c.width;
    float squares = 0;
    for (int i = threadIdx.x; i < c.width; i += WARP)
        squares += in[i] * in[i];
    float scale = rsqrtf(group_sum<WARP>(squares) / c.width + c.epsilon);
    for (int i = threadIdx.x; i < c.width; i += WARP)
        out[i] = in[i] * scale * gains[i];
}

// The cosine and sine of an angle.
struct Turn {
    float cosine, sine;
};

static __device__ Turn turn_by(float angle) {
    Turn turn;
    sincosf(angle, &turn.sine, &turn.cosine);
    return turn;
}

// Turns the point (x, y) about the origin.
static __device__ float2 rotate(float x, float y, Turn turn) {
    return make_float2(x * turn.cosine - y * turn.sine, y * turn.cosine + x * turn.sine);
}

// One block per head and token, and one thread per pair. A pair's floats are half a head apart.
__global__ void rope(const float *frequencies, const int *position, float *heads) {
    int token = blockIdx.y, pairs = blockDim.x;
    float *pair = &heads[(token * gridDim.x + blockIdx.x) * 2 * pairs + threadIdx.x];
    Turn turn = turn_by((*position + token) * frequencies[threadIdx.x]);
    float2 point = rotate(pair[0], pair[pairs], turn);
    pair[0] = point.x, pair[pairs] = point.y;
}

// One block per token.
__global__ void append_to_cache(Config c, const float *k, const float *v, const int *position,
                                Cache cache) {
    size_t row = c.kv_heads * c.head_size, from = blockIdx.x * row, to = *position * row + from;
    for (size_t i = threadIdx.x; i < row; i += THREADS) {
        cache.keys[to + i] = k[from + i];
        cache.values[to + i] = v[from + i];
    }
}

// x / (1 + exp(-x)), written so that no exponential can overflow.
static __device__ float silu(float x) {
    return x * expf(fminf(x, 0)) / (1 + expf(-fabsf(x)));
}

__global__ void swiglu(const float *gate, float *up, int count) {
    int i = thread_in_grid();
    if (i < count) up[i] *= silu(gate[i]);
}

__global__ void add(const float *update, float *x, int count) {
    int i = thread_in_grid();
    if (i < count) x[i] += update[i];
}
