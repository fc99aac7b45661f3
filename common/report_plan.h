/**
 * @file
 * Printing how the work is cut up: into blocks, and into chunks.
 */
#pragma once

#include "vectors.h"

/** Prints the `dimBlock`, `dimGrid` and `total # thread` lines. */
static inline void print_launch(size_t blocks, size_t block_size) {
    printf("dimBlock = %zu\n", block_size);
    printf("dimGrid = %zu\n", blocks);
    printf("total # thread = %zu\n", blocks * block_size);
}

/** Prints how `n` elements are cut into chunks, and what `sets` sets of device buffers take. */
static inline void print_plan(size_t n, size_t chunk, size_t sets) {
    size_t chunks = divide_rounding_up(n, chunk);
    printf("chunks = %zu\n", chunks);
    printf("chunk size = %zu\n", chunk);
    printf("last chunk = %zu\n", n - (chunks - 1) * chunk);
    printf("device buffers = %s, for %s of vectors\n",
           format_bytes(sets * chunk * BYTES_PER_ADDITION).text,
           format_bytes(n * BYTES_PER_ADDITION).text);
}
