/**
 * @file
 * A language model in Llama's shape, and where to get one. Project 19 runs it.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MOST_HEAD_SIZE 128 /**< The largest head that the attention kernel can hold. */
#define MOST_STOP_TOKENS 8 /**< The most tokens that may end an answer. */

/** The sizes of a model. The figures are those of SmolLM2-135M. */
typedef struct {
    int vocabulary; /**< How many different tokens there are: 49,152. */
    int width;      /**< The floats that stand for one token: 576. */
    int layers;     /**< 30 */
    int heads;      /**< The heads of queries in a layer: 9. */
    int kv_heads;   /**< The heads of keys and values, which those share: 3. */
    int head_size;  /**< 64 */
    int hidden;     /**< The floats inside a layer's MLP: 1536. */
    int context;    /**< The most tokens in a text: 8192. */
    float epsilon;  /**< RMSNorm's small constant. */
} Config;

/** How a matrix stores its weights. */
typedef enum { BFLOAT16_WEIGHTS, HALF_WEIGHTS, INT8_WEIGHTS } WeightType;

/** A matrix of weights. It turns a vector of `cols` floats into one of `rows` floats. */
typedef struct {
    WeightType type;     /**< What `weights` points to. */
    int rows;            /**< Any number. */
    int cols;            /**< A multiple of 8. */
    const void *weights; /**< Row after row. */
    const float *scales; /**< Only for 8-bit weights: what each row must be multiplied by. */
} Matrix;

/** The weights of one layer. Gains are the weights of an RMSNorm, one for each column. */
typedef struct {
    const float *attention_gains; /**< Of the RMSNorm before the attention. */
    Matrix query;                 /**< Makes the queries. */
    Matrix key;                   /**< Makes the keys. */
    Matrix value;                 /**< Makes the values. */
    Matrix output;                /**< Mixes the results of the heads. */
    const float *mlp_gains;       /**< Of the RMSNorm before the MLP. */
    Matrix gate;                  /**< Makes the first input of SwiGLU. */
    Matrix up;                    /**< Makes the second. */
    Matrix down;                  /**< Turns SwiGLU's result back into `width` floats. */
} Layer;

/** A whole model. Its arrays are all in host memory, or all in device memory. */
typedef struct {
    Config config;                     /**< Its sizes. */
    Matrix embedding;                  /**< A row for each token. */
    Layer *layers;                     /**< This list is always in host memory. */
    const float *final_gains;          /**< Of the RMSNorm after the last layer. */
    Matrix classifier;                 /**< Makes the logits. It may be `embedding` again. */
    const float *frequencies;          /**< RoPE's angle per position, for each pair in a head. */
    int stop_tokens[MOST_STOP_TOKENS]; /**< The tokens that end an answer. */
    int stop_count;                    /**< How many of those there are. */
    bool is_mapped;                    /**< Whether the matrices point into its files. */
} Model;

#ifdef __cplusplus
extern "C" {
#endif

/** Opens the model in a folder with `config.json` and `.safetensors` files, or exits. */
const Model *read_model(const char *folder);

/** Makes a model with random weights in bfloat16. Its classifier is its embedding if `is_tied`. */
const Model *random_model(Config config, bool is_tied, uint64_t seed);

/** Returns how many weights the matrices have. One that is used twice counts once. */
size_t count_weights(const Model *model);

/** Frees the host memory that reading a matrix from its file took. It can still be read again. */
void release_pages(const Model *model, Matrix matrix);

#ifdef __cplusplus
}
#endif
