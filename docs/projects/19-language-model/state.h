// What the kernels work on: the model's weights, and everything that changes while it runs.
#pragma once
#include "budget.h"      // CUDA_CHECK, sizes and free memory
#include "model/model.h" // Config, Matrix, Layer and Model

// The keys and values of one layer. Each has a row of kv_heads x head_size floats per position.
struct Cache {
    float *keys, *values;
};

// All the arrays are in device memory. Those from `x` to `up` have a row for each token of a batch.
struct State {
    Model model;
    Cache *caches; // a list on the host, with one for each layer
    int context;   // how many positions each cache has room for

    int *position; // how many tokens the caches hold
    int *tokens;   // the batch to read next. A forward pass leaves the token that it chose here.
    float *x;      // what the model knows about each token. Every layer adds to it.
    float *normed, *update;      // the input and the output of half a layer
    float *q, *k, *v, *attended; // inside the attention
    float *gate, *up;            // inside the MLP
    float *logits;               // a score for each token that could come next

    float temperature;
    uint64_t seed;
    cudaGraphExec_t graph; // NULL until a version has captured it
};

// One version of the ladder. Its `step` reads one token, and chooses the next.
struct Version {
    const char *name;
    void (*step)(State *s);
    bool has_8_bits;
};

#define THREADS 256
#define NO_TOKEN (-1) // what is chosen if a logit is not finite

static inline unsigned blocks_for(size_t threads) {
    return divide_rounding_up(threads, THREADS);
}

static inline __device__ int thread_in_grid(void) {
    return blockIdx.x * blockDim.x + threadIdx.x;
}
