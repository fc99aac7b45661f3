// The forward pass: the whole model, with a kernel for each operation.
#pragma once
#include "attention.cuh"
#include "operations.cuh"
#include "prefill.cuh"
#include "sample.cuh"

// Launches out = m times in, for one vector. The first two versions each have their own.
typedef void MatrixVector(Matrix m, const float *in, float *out);

static void multiply(MatrixVector *matvec, Matrix m, const float *in, float *out, int count) {
    if (count == 1)
        matvec(m, in, out);
    else
        multiply_batch(m, in, out, count);
}

// Reads the `count` tokens in s->tokens, and chooses the one that follows them.
static void forward(const State *s, int count, MatrixVector *matvec) {
    const Model *model = &s->model;
    Config c = model->config;
    int pairs = c.head_size / 2, floats = count * c.width;

    embed<<<count, THREADS>>>(model->embedding, s->tokens, s->x);
    for (int i = 0; i < c.layers; i++) {
        const Layer *layer = &model->layers[i];

        // Attention: each token collects what it needs from the earlier ones.
        rms_norm<<<count, WARP>>>(c, layer->attention_gains, s->x, s->normed);
        multiply(matvec, layer->query, s->normed, s->q, count);
        multiply(matvec, layer->key, s->normed, s->k, count);
        multiply(matvec, layer->value, s->normed, s->v, count);
        rope<<<dim3(c.heads, count), pairs>>>(model->frequencies, s->position, s->q);
        rope<<<dim3(c.kv_heads, count), pairs>>>(model->frequencies, s->position, s->k);
        append_to_cache<<<count, THREADS>>>(c, s->k, s->v, s->position, s->caches[i]);
        launch_attention(s, s->caches[i], count, DEFAULT_QUEUE);
        multiply(matvec, layer->output, s->attended, s->update, count);
        add<<<blocks_for(floats), THREADS>>>(s->update, s->x, floats);

        // The MLP: each token is transformed on its own.
        rms_norm<<<count, WARP>>>(c, layer->mlp_gains, s->x, s->normed);
        multiply(matvec, layer->gate, s->normed, s->gate, count);
        multiply(matvec, layer->up, s->normed, s->up, count);
        swiglu<<<blocks_for(count * c.hidden), THREADS>>>(s->gate, s->up, count * c.hidden);
        multiply(matvec, layer->down, s->up, s->update, count);
        add<<<blocks_for(floats), THREADS>>>(s->update, s->x, floats);
    }

    // Only the last token has no known next token, so only it needs logits.
    rms_norm<<<1, WARP>>>(c, model->final_gains, &s->x[floats - c.width], s->normed);
    matvec(model->classifier, s->normed, s->logits);
    sample<<<1, SAMPLE_THREADS>>>(*s, count);
}
