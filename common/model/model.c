#include "model.h"

#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

#include "config.h"
#include "files.h"
#include "project/bits16.h"
#include "project/random.h"
#include "safetensors.h"

/** Where the weights come from: a checkpoint, or else random numbers. */
typedef struct {
    const Checkpoint *checkpoint;
    uint64_t seed;
    char prefix[32]; /**< The start of each tensor's name. */
} Source;

// Random weights are scaled so that a product's outputs are a little larger than its inputs.
static Matrix matrix_from(const Source *source, const char *part, int rows, int cols) {
    char name[96];
    snprintf(name, sizeof name, "%s%s.weight", source->prefix, part);
    if (source->checkpoint) return take_matrix(*source->checkpoint, name, rows, cols);

    size_t count = (size_t)rows * cols;
    uint16_t *weights = resize_array(NULL, count, sizeof *weights);
    uint64_t seed = seed_for(source->seed, name);
    float range = 5 / sqrtf((float)cols);
#pragma omp parallel for
    for (size_t i = 0; i < count; i++)
        weights[i] = truncate_to_bfloat16_bits(range * (random_float(seed, i) - 0.5F));
    return (Matrix){BFLOAT16_WEIGHTS, rows, cols, weights, NULL};
}

static float *gains_from(const Source *source, const char *part, int count) {
    char name[96];
    snprintf(name, sizeof name, "%s%s.weight", source->prefix, part);
    if (source->checkpoint) return take_vector(*source->checkpoint, name, count);

    float *gains = resize_array(NULL, count, sizeof *gains);
    for (int i = 0; i < count; i++)
        gains[i] = 0.5F + random_float(seed_for(source->seed, name), i);
    return gains;
}

static Layer layer_from(Source source, int number, Config c) {
    snprintf(source.prefix, sizeof source.prefix, "model.layers.%d.", number);
    int queries = c.heads * c.head_size, keys = c.kv_heads * c.head_size;
    Layer layer;
    layer.attention_gains = gains_from(&source, "input_layernorm", c.width);
    layer.query = matrix_from(&source, "self_attn.q_proj", queries, c.width);
    layer.key = matrix_from(&source, "self_attn.k_proj", keys, c.width);
    layer.value = matrix_from(&source, "self_attn.v_proj", keys, c.width);
    layer.output = matrix_from(&source, "self_attn.o_proj", c.width, queries);
    layer.mlp_gains = gains_from(&source, "post_attention_layernorm", c.width);
    layer.gate = matrix_from(&source, "mlp.gate_proj", c.hidden, c.width);
    layer.up = matrix_from(&source, "mlp.up_proj", c.hidden, c.width);
    if (source.checkpoint && layer.gate.type != layer.up.type) // one loop reads both
        refuse_file(source.checkpoint->folder, "gate_proj and up_proj have different dtypes");
    layer.down = matrix_from(&source, "mlp.down_proj", c.width, c.hidden);
    return layer;
}

static void add_weights(Model *model, Source source, bool is_tied) {
    Config c = model->config;
    model->embedding = matrix_from(&source, "model.embed_tokens", c.vocabulary, c.width);
    model->layers = resize_array(NULL, c.layers, sizeof(Layer));
    for (int i = 0; i < c.layers; i++)
        model->layers[i] = layer_from(source, i, c);
    model->final_gains = gains_from(&source, "model.norm", c.width);
    model->classifier =
        is_tied ? model->embedding : matrix_from(&source, "lm_head", c.vocabulary, c.width);
}

static Model *new_model(void) {
    return memset(resize_array(NULL, 1, sizeof(Model)), 0, sizeof(Model));
}

const Model *read_model(const char *folder) {
    Model *model = new_model();
    char *path = path_in(folder, "config.json");
    bool is_tied = read_config(path, model);
    free(path);
    Checkpoint checkpoint = open_checkpoint(folder);
    add_weights(model, (Source){.checkpoint = &checkpoint},
                is_tied && !json_object_get(checkpoint.tensors, "lm_head.weight"));
    close_checkpoint(checkpoint);
    model->is_mapped = true;
    return model;
}

const Model *random_model(Config config, bool is_tied, uint64_t seed) {
    Model *model = new_model();
    model->config = config;
    model->frequencies = rope_frequencies(config.head_size, 1e4);
    add_weights(model, (Source){.seed = seed}, is_tied);
    return model;
}

size_t count_weights(const Model *model) {
    Config c = model->config;
    size_t tables = model->classifier.weights == model->embedding.weights ? 1 : 2;
    size_t rows = (size_t)2 * (c.heads + c.kv_heads) * c.head_size + (size_t)3 * c.hidden;
    return (tables * c.vocabulary + c.layers * rows) * c.width;
}

void release_pages(const Model *model, Matrix matrix) {
    if (!model->is_mapped) return;
    size_t before = (uintptr_t)matrix.weights % (size_t)getpagesize();
    madvise((char *)matrix.weights - before, before + (size_t)2 * matrix.rows * matrix.cols,
            MADV_DONTNEED);
}
