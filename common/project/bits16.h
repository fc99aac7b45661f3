/**
 * @file
 * The bits of 16-bit floats, for host code that does not have CUDA's types.
 */
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

/** Decodes a half: a sign bit, 5 bits of exponent and 10 bits of fraction. */
static inline double half_bits_to_double(uint16_t bits) {
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double sign = bits >> 15 ? -1 : 1;
    if (exponent == 31) return fraction ? NAN : sign * INFINITY;
    if (exponent == 0) return sign * ldexp(fraction, -24); // subnormal: no leading 1
    return sign * ldexp(1024 + fraction, exponent - 25);
}

/** Decodes a bfloat16, which is the upper half of a float. */
static inline float bfloat16_bits_to_float(uint16_t bits) {
    uint32_t whole = (uint32_t)bits << 16;
    float value;
    memcpy(&value, &whole, sizeof value);
    return value;
}

/** Encodes a bfloat16, rounding towards 0. */
static inline uint16_t truncate_to_bfloat16_bits(float value) {
    uint32_t whole;
    memcpy(&whole, &value, sizeof whole);
    return (uint16_t)(whole >> 16);
}
