/**
 * @file
 * Seeded random inputs.
 *
 * Each array's name is mixed into the seed, so two arrays never hold the same values. Neighbouring
 * elements are unrelated too, so a wrong index gives a wrong result.
 */
#pragma once

#include "../vectors.h"

/** Returns the seed for the array called `name`. */
static inline uint64_t seed_for(uint64_t seed, const char *name) {
    for (; *name; name++)
        seed = seed * 257 + (unsigned char)*name;
    return seed;
}

/** Returns a float in [0, 1) that depends only on `seed` and `index`. */
static inline float random_float(uint64_t seed, size_t index) {
    return input_at(seed, index).a;
}

/** Returns 32 random bits that depend only on `seed` and `index`. */
static inline uint32_t random_bits(uint64_t seed, size_t index) {
    InputPair pair = input_at(seed, index);
    return (uint32_t)(pair.a * 65536) << 16 | (uint32_t)(pair.b * 65536);
}

/** Fills an array with floats in [0, 1). */
static inline void fill_random_floats(float *values, size_t count, uint64_t seed) {
#pragma omp parallel for
    for (size_t i = 0; i < count; i++)
        values[i] = random_float(seed, i);
}

/** Fills an array with unsigned integers of 32 random bits. */
static inline void fill_random_integers(unsigned *values, size_t count, uint64_t seed) {
#pragma omp parallel for
    for (size_t i = 0; i < count; i++)
        values[i] = random_bits(seed, i);
}

/** Fills an array with random bytes. */
static inline void fill_random_bytes(unsigned char *values, size_t count, uint64_t seed) {
#pragma omp parallel for
    for (size_t i = 0; i < count; i++)
        values[i] = (unsigned char)random_bits(seed, i);
}
