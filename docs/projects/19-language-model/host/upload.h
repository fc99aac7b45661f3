// Putting a model into device memory, with its caches and its working arrays.
#pragma once
#include <initializer_list>

#include "../6-int8.cuh"
#include "project/array.h"

// The most tokens that one forward pass reads. The simulator's are few, so that it shows progress.
static int batch_size(int context) {
    return min_size(context, on_simulator() ? BM : 512);
}

static size_t weight_bytes(const Model *model, bool has_8_bits) {
    return count_weights(model) * (has_8_bits ? 1 : 2);
}

static size_t cache_bytes(Config c, int context) {
    return 2 * sizeof(float) * c.layers * context * c.kv_heads * c.head_size;
}

static size_t usable_bytes(void) {
    Budget room = free_memory();
    return elements_in(device_shares_host_memory() ? min_size(room.host, room.device) : room.device,
                       1);
}

// While a matrix is rounded to 8 bits, it is there in 16 bits too. The embedding is the largest.
static void require_room(const Model *model, bool has_8_bits, int context) {
    Config c = model->config;
    size_t weights = weight_bytes(model, has_8_bits), caches = cache_bytes(c, context);
    size_t per_token = 3 * c.width + 2 * c.hidden + 2 * (c.heads + c.kv_heads) * c.head_size;
    size_t rest = (per_token * batch_size(context) + c.vocabulary) * sizeof(float) +
                  (has_8_bits ? (size_t)2 * c.vocabulary * c.width : 0);
    if (weights + caches + rest <= usable_bytes()) return;
    exit_with_error(EXIT_FAILURE,
                    "the model does not fit: its weights need %s, a cache of %d tokens %s, and the "
                    "rest %s. %s of memory is free.%s%s",
                    format_bytes(weights).text, context, format_bytes(caches).text,
                    format_bytes(rest).text, format_bytes(usable_bytes()).text,
                    has_8_bits ? "" : "\n  --version int8 halves the weights.",
                    on_simulator() ? "\n  CUSIM_MEMORY=16G makes the simulator's card larger."
                                   : "");
}

template <class Element> static Element *device_array(size_t count) {
    Element *array;
    CUDA_CHECK(cudaMalloc(&array, count * sizeof(Element)));
    return array;
}

template <class Element> static Element *upload(const Element *values, size_t count) {
    Element *array = device_array<Element>(count);
    CUDA_CHECK(cudaMemcpy(array, values, count * sizeof(Element), cudaMemcpyHostToDevice));
    return array;
}

static Matrix upload_matrix(const Model *from, Matrix m, bool has_8_bits) {
    Matrix copy = m;
    copy.weights = upload((const uint16_t *)m.weights, (size_t)m.rows * m.cols);
    release_pages(from, m);
    return has_8_bits ? to_8_bits(copy) : copy;
}

static Model upload_model(const Model *from, bool has_8_bits) {
    Config c = from->config;
    Model model = *from;
    model.embedding = model.classifier = upload_matrix(from, from->embedding, has_8_bits);
    if (from->classifier.weights != from->embedding.weights)
        model.classifier = upload_matrix(from, from->classifier, has_8_bits);
    model.final_gains = upload(from->final_gains, c.width);
    model.frequencies = upload(from->frequencies, c.head_size / 2);
    model.layers = ALLOCATE(Layer, c.layers);
    for (int i = 0; i < c.layers; i++) {
        Layer *l = &model.layers[i];
        *l = from->layers[i];
        l->attention_gains = upload(l->attention_gains, c.width);
        l->mlp_gains = upload(l->mlp_gains, c.width);
        for (Matrix *m : {&l->query, &l->key, &l->value, &l->output, &l->gate, &l->up, &l->down})
            *m = upload_matrix(from, *m, has_8_bits);
        show_progress("loading the weights", i + 1, c.layers);
    }
    return model;
}

// Makes a state with room for a text of `context` tokens, or exits.
static State make_state(const Model *model, bool has_8_bits, int context) {
    require_room(model, has_8_bits, context);
    Config c = model->config;
    size_t batch = batch_size(context), kv_width = c.kv_heads * c.head_size;
    const int start = 0;
    State s = {};
    s.model = upload_model(model, has_8_bits);
    s.context = context;
    s.caches = ALLOCATE(Cache, c.layers);
    for (int i = 0; i < c.layers; i++) {
        s.caches[i].keys = device_array<float>(context * kv_width);
        s.caches[i].values = device_array<float>(context * kv_width);
    }
    s.position = upload(&start, 1);
    s.tokens = device_array<int>(batch);
    s.x = device_array<float>(batch * c.width);
    s.normed = device_array<float>(batch * c.width);
    s.update = device_array<float>(batch * c.width);
    s.q = device_array<float>(batch * c.heads * c.head_size);
    s.k = device_array<float>(batch * kv_width);
    s.v = device_array<float>(batch * kv_width);
    s.attended = device_array<float>(batch * c.heads * c.head_size);
    s.gate = device_array<float>(batch * c.hidden);
    s.up = device_array<float>(batch * c.hidden);
    s.logits = device_array<float>(c.vocabulary);
    return s;
}

static void free_arrays(std::initializer_list<const void *> arrays) {
    for (const void *array : arrays)
        CUDA_CHECK(cudaFree((void *)array));
}

static void free_state(State *s) {
    Model *model = &s->model;
    if (s->graph) CUDA_CHECK(cudaGraphExecDestroy(s->graph));
    for (int i = 0; i < model->config.layers; i++) {
        Layer l = model->layers[i];
        free_arrays({l.attention_gains, l.mlp_gains, s->caches[i].keys, s->caches[i].values});
        for (Matrix m : {l.query, l.key, l.value, l.output, l.gate, l.up, l.down})
            free_arrays({m.weights, m.scales});
    }
    if (model->classifier.weights != model->embedding.weights)
        free_arrays({model->classifier.weights, model->classifier.scales});
    free_arrays({model->embedding.weights, model->embedding.scales, model->final_gains,
                 model->frequencies, s->position, s->tokens, s->x, s->normed, s->update, s->q, s->k,
                 s->v, s->attended, s->gate, s->up, s->logits});
    free(model->layers);
    free(s->caches);
}
