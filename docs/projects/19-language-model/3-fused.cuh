// Five launches per layer. Each small operation moves into the product before or after it.
#pragma once
#include "2-wide.cuh"

// RMSNorm, the three products, RoPE and the cache. A group's rows make two pairs for RoPE.
ROW_KERNEL make_qkv(State s, Layer layer, Cache cache) {
    Config c = s.model.config;
    int pairs = c.head_size / 2, pair = 2 * own_group() % pairs;
    int head = 2 * own_group() / pairs; // the heads of q come first, then those of k, then of v
    if (head >= c.heads + 2 * c.kv_heads) return;
    bool is_q = head < c.heads, is_v = head >= c.heads + c.kv_heads;
    if (!is_q) head = (head - c.heads) % c.kv_heads;
    int row = head * c.head_size + pair, position = *s.position;
    Turn turns[2];
    for (int i = 0; i < 2; i++) // values are not turned
        turns[i] = turn_by(is_v ? 0 : position * s.model.frequencies[pair + i]);

    Matrix m = is_q ? layer.query : is_v ? layer.value : layer.key;
    Rows rows = {row_of(m, row), row_of(m, row + pairs), row_of(m, row + 1),
                 row_of(m, row + pairs + 1)};
    Sums sums = multiply_rows<true>(rows, {s.x, layer.attention_gains, c.epsilon});
    if (threadIdx.x > 0) return;

    float *out = is_q ? s.q : (is_v ? cache.values : cache.keys) + (size_t)position * m.rows;
    for (int i = 0; i < 2; i++) {
        float2 point = rotate(sums.of_row[2 * i], sums.of_row[2 * i + 1], turns[i]);
        out[row + i] = point.x, out[row + pairs + i] = point.y;
    }
}

// RMSNorm, two products and SwiGLU. A group takes two rows of `gate`, and the same two of `up`.
ROW_KERNEL make_hidden(Matrix gate, Matrix up, Input in, float *out) {
    int row = 2 * own_group();
    Rows rows = {row_of(gate, row), row_of(up, row), row_of(gate, row + 1), row_of(up, row + 1)};
    Sums sums = multiply_rows<true>(rows, in);
    if (threadIdx.x > 0 || row >= up.rows) return;
    out[row] = silu(sums.of_row[0]) * sums.of_row[1];
    out[row + 1] = silu(sums.of_row[2]) * sums.of_row[3];
}

// A product, and the addition to x. No other thread adds there, but unlike `+=`, atomicAdd does not
// have to wait for a load.
ROW_KERNEL add_product(Matrix m, const float *in, float *x) {
    int first = ROWS * own_group();
    Sums sums = multiply_rows<false>(rows_from(m, first), {in, NULL, 0});
    if (threadIdx.x > 0 || first >= m.rows) return;
    for (int r = 0; r < ROWS; r++)
        atomicAdd(&x[first + r], sums.of_row[r]);
}

static void forward_fused(const State *s, Queue queue) {
    const Model *model = &s->model;
    Config c = model->config;
    Shape qkv = shape_for((c.heads + 2 * c.kv_heads) * c.head_size, c.width);
    Shape output = shape_for(c.width, c.heads * c.head_size);
    Shape hidden = shape_for(2 * c.hidden, c.width), down = shape_for(c.width, c.hidden);

    embed<<<1, THREADS, 0, queue.stream>>>(model->embedding, s->tokens, s->x);
    for (int i = 0; i < c.layers; i++) {
        Layer layer = model->layers[i];
        Input in = {s->x, layer.mlp_gains, c.epsilon};
        launch(make_qkv, qkv, queue, *s, layer, s->caches[i]);
        launch_attention(s, s->caches[i], 1, queue);
        launch(add_product, output, queue, layer.output, s->attended, s->x);
        launch(make_hidden, hidden, queue, layer.gate, layer.up, in, s->up);
        launch(add_product, down, queue, layer.down, s->up, s->x);
    }
    Input in = {s->x, model->final_gains, c.epsilon};
    launch(matvec_wide<true>, shape_for(c.vocabulary, c.width), queue, model->classifier, in,
           s->logits);
    launch(sample, {1, SAMPLE_THREADS}, queue, *s, 1);
}

static void step_fused(State *s) {
    forward_fused(s, DEFAULT_QUEUE);
}
