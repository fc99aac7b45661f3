// Five launches per layer. Each small operation moves into the product before or after it.
#pragma once
#include "2-wide.cuh"
#include "normed_dot.cuh"

// Rows 0 and 1 are partners, then 2 and 3, and so on. With at most 16 lanes each, they share a
// warp.
static __device__ float from_partner(float value) {
    return __shfl_xor_sync(ALL_LANES, value, blockDim.x);
}

// RMSNorm, the three products, RoPE and the cache. Partners take the two floats of a RoPE pair.
ROW_KERNEL make_qkv(State s, Layer layer, Cache cache) {
    Config c = s.model.config;
    int head = own_row() / c.head_size; // the heads of q come first, then those of k, then of v
    if (head >= c.heads + 2 * c.kv_heads) return;
    bool is_q = head < c.heads, is_v = head >= c.heads + c.kv_heads;
    if (!is_q) head = (head - c.heads) % c.kv_heads;
    int pair = own_row() % c.head_size / 2, is_y = own_row() % 2;
    int row = head * c.head_size + is_y * c.head_size / 2 + pair, position = *s.position;

    Matrix m = is_q ? layer.query : is_v ? layer.value : layer.key;
    float own = normed_dot(m, row, {s.x, layer.attention_gains, c.epsilon});
    float other = from_partner(own);
    if (threadIdx.x > 0) return;

    if (!is_v) own = rotate(own, is_y ? -other : other, position * s.model.frequencies[pair]);
    float *out = is_q ? s.q : (is_v ? cache.values : cache.keys) + (size_t)position * m.rows;
    out[row] = own;
}

// RMSNorm, two products and SwiGLU. Partners take a row of `gate`, and the same row of `up`.
ROW_KERNEL make_hidden(Matrix gate, Matrix up, Unnormed in, float *out) {
    int row = own_row() / 2, is_up = own_row() % 2;
    if (row >= up.rows) return;
    Matrix m = is_up ? up : gate;
    float own = normed_dot(m, row, in), other = from_partner(own);
    if (is_up && threadIdx.x == 0) out[row] = own * silu(other);
}

// A product, and the addition to x.
ROW_KERNEL add_product(Matrix m, const float *in, float *x) {
    int row = own_row();
    if (row >= m.rows) return;
    float sum = row_dot(m, row, in);
    if (threadIdx.x == 0) x[row] += sum;
}

ROW_KERNEL make_logits(Matrix classifier, Unnormed in, float *logits) {
    int row = own_row();
    if (row >= classifier.rows) return;
    float sum = normed_dot(classifier, row, in);
    if (threadIdx.x == 0) logits[row] = sum;
}

static void forward_fused(const State *s, cudaStream_t stream) {
    const Model *model = &s->model;
    Config c = model->config;
    Launch qkv = launch_for((c.heads + 2 * c.kv_heads) * c.head_size, WARP / 2);
    Launch hidden = launch_for(2 * c.hidden, WARP / 2);
    Launch x = launch_for(c.width, WARP), logits = launch_for(c.vocabulary, WARP);

    embed<<<1, THREADS, 0, stream>>>(model->embedding, s->tokens, s->x);
    for (int i = 0; i < c.layers; i++) {
        Layer layer = model->layers[i];
        Unnormed in = {s->x, layer.mlp_gains, c.epsilon};
        make_qkv<<<qkv.grid, qkv.block, 0, stream>>>(*s, layer, s->caches[i]);
        launch_attention(s, s->caches[i], 1, stream);
        add_product<<<x.grid, x.block, 0, stream>>>(layer.output, s->attended, s->x);
        make_hidden<<<hidden.grid, hidden.block, 0, stream>>>(layer.gate, layer.up, in, s->up);
        add_product<<<x.grid, x.block, 0, stream>>>(layer.down, s->up, s->x);
    }
    Unnormed in = {s->x, model->final_gains, c.epsilon};
    make_logits<<<logits.grid, logits.block, 0, stream>>>(model->classifier, in, s->logits);
    sample<<<1, SAMPLE_THREADS, 0, stream>>>(*s, 1);
}

static void step_fused(State *s) {
    forward_fused(s, 0);
}
