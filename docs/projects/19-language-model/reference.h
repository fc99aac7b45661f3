// The same model in plain C, one token at a time. It is what every version must compute.
#pragma once
#include "project/array.h"
#include "weights.cuh"

static void multiply_on_cpu(Matrix m, const float *in, float *out) {
#pragma omp parallel for
    for (int row = 0; row < m.rows; row++) {
        float sum = 0;
        for (int col = 0; col < m.cols; col++)
            sum += weight_at(m, row, col) * in[col];
        out[row] = sum;
    }
}

static void rms_norm_on_cpu(Config c, const float *gains, const float *in, float *out) {
    double squares = 0;
    for (int i = 0; i < c.width; i++)
        squares += in[i] * in[i];
    for (int i = 0; i < c.width; i++)
        out[i] = in[i] * gains[i] / sqrt(squares / c.width + c.epsilon);
}

static void rope_on_cpu(const Model *model, int position, int heads, float *head) {
    int pairs = model->config.head_size / 2;
    for (; heads > 0; heads--, head += model->config.head_size)
        for (int i = 0; i < pairs; i++) {
            float x = head[i], y = head[pairs + i], angle = position * model->frequencies[i];
            head[i] = x * cosf(angle) - y * sinf(angle);
            head[pairs + i] = x * sinf(angle) + y * cosf(angle);
        }
}

static void attend_on_cpu(Config c, const float *q, Cache cache, int length, float *out) {
#pragma omp parallel for
    for (int head = 0; head < c.heads; head++) {
        size_t first = head / (c.heads / c.kv_heads) * c.head_size, row = c.kv_heads * c.head_size;
        double largest = -INFINITY, sum = 0, *scores = ALLOCATE(double, length);
        for (int j = 0; j < length; j++) {
            double dot = 0;
            for (int i = 0; i < c.head_size; i++)
                dot += q[head * c.head_size + i] * cache.keys[j * row + first + i];
            scores[j] = dot / sqrt(c.head_size);
            largest = fmax(largest, scores[j]);
        }
        for (int j = 0; j < length; j++)
            sum += scores[j] = exp(scores[j] - largest);
        for (int i = 0; i < c.head_size; i++) {
            double mixed = 0;
            for (int j = 0; j < length; j++)
                mixed += scores[j] * cache.values[j * row + first + i];
            out[head * c.head_size + i] = mixed / sum;
        }
        free(scores);
    }
}

// Reads the token at `position`. `caches` has each layer's keys and values, for `context` tokens.
static void forward_on_cpu(const Model *model, int token, int position, float *caches, int context,
                           float *logits) {
    Config c = model->config;
    size_t row = c.kv_heads * c.head_size, most = c.width + c.hidden + c.heads * c.head_size;
    float *x = ALLOCATE(float, 4 * most), *normed = x + most, *a = normed + most, *b = a + most;
    for (int i = 0; i < c.width; i++)
        x[i] = weight_at(model->embedding, token, i);
    for (const Layer *layer = model->layers; layer < model->layers + c.layers; layer++) {
        Cache cache = {caches, caches + context * row};
        caches += 2 * row * context;
        rms_norm_on_cpu(c, layer->attention_gains, x, normed);
        multiply_on_cpu(layer->query, normed, a);
        multiply_on_cpu(layer->key, normed, &cache.keys[position * row]);
        multiply_on_cpu(layer->value, normed, &cache.values[position * row]);
        rope_on_cpu(model, position, c.heads, a);
        rope_on_cpu(model, position, c.kv_heads, &cache.keys[position * row]);
        attend_on_cpu(c, a, cache, position + 1, b);
        multiply_on_cpu(layer->output, b, a);
        for (int i = 0; i < c.width; i++)
            x[i] += a[i];

        rms_norm_on_cpu(c, layer->mlp_gains, x, normed);
        multiply_on_cpu(layer->gate, normed, a);
        multiply_on_cpu(layer->up, normed, b);
        for (int i = 0; i < c.hidden; i++)
            b[i] *= a[i] / (1 + exp(-(double)a[i]));
        multiply_on_cpu(layer->down, b, a);
        for (int i = 0; i < c.width; i++)
            x[i] += a[i];
    }
    rms_norm_on_cpu(c, model->final_gains, x, normed);
    multiply_on_cpu(model->classifier, normed, logits);
    free(x);
}
