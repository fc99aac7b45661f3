/**
 * @file
 * Kernels that answer with many words, and inputs in which a wrong layout changes every answer.
 */
#pragma once

#include "../conformance.h"

#include <stdint.h>
#include <stdio.h>

/** The most words that a kernel may answer with, and the most tries of a wait. */
enum { WORDS = 32768, MAX_TRIES = 20000 };

/** The formats of a matrix's elements. */
enum Format { HALF, BFLOAT, FLOAT, BYTE, E4M3, E5M2 };

/** Bits that look random. */
static inline __host__ __device__ uint32_t scrambled(uint32_t seed) {
    seed = (seed + 1) * 2654435761U;
    seed = (seed ^ seed >> 15) * 2246822519U;
    return seed ^ seed >> 13;
}

/** A word of random elements. Floats are 1, 1.5, 2 or 3 with either sign, so all sums are exact. */
static inline __device__ uint32_t random_word(Format format, uint32_t seed) {
    const uint32_t free_bits[] = {0x86008600, 0x80c080c0, 0x80c00000, ~0U, 0x8c8c8c8c, 0x86868686};
    const uint32_t signs[] = {0x80008000, 0x80008000, 0x80000000, ~0U, 0x80808080, 0x80808080};
    const uint32_t ones[] = {0x3c003c00, 0x3f803f80, 0x3f800000, 0, 0x38383838, 0x3c3c3c3c};
    uint32_t bits = scrambled(seed) & free_bits[format];
    return (ones[format] + (bits & ~signs[format])) | (bits & signs[format]);
}

/** The 32-bit address of shared memory. */
static inline __device__ uint32_t shared_address(const void *pointer) {
    return (uint32_t)__cvta_generic_to_shared(pointer);
}

/** Runs one block of @p kernel. Prints a hash of all its words, and the first @p shown. */
template <class... Parameters, class... Arguments>
static void show_words(const char *question, int shown, int threads,
                       void (*kernel)(uint32_t *, Parameters...), Arguments... arguments) {
    static uint32_t words[WORDS];
    uint32_t *d_words = (uint32_t *)device_zeros(WORDS), hash = 0;
    kernel<<<1, threads>>>(d_words, arguments...);
    MUST(cudaMemcpy(words, d_words, sizeof words, cudaMemcpyDeviceToHost));
    MUST(cudaFree(d_words));
    for (uint32_t word : words)
        hash = scrambled(hash ^ word);
    printf("%s = #%08x", question, hash);
    for (int i = 0; i < shown; i++)
        printf(" %x", words[i]);
    printf("\n");
}
