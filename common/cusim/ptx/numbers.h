/* The value of a register's bits in each of PTX's types. */
#ifndef CUSIM_PTX_NUMBERS_H
#define CUSIM_PTX_NUMBERS_H

#include <string.h>

#include "cusim/formats.h"
#include "syntax/parser.h"

enum { TF32_BITS = 19 }; // they are the upper bits of a float

static inline uint64_t low_bits(uint64_t value, unsigned bits) {
    return bits < 64 ? value & ((1ULL << bits) - 1) : value;
}

/** The low bits of `value`, extended by zeros or by their sign. */
static inline int64_t integer_from(PtxType type, uint64_t value) {
    unsigned unused = (64 - type.bits) % 64;
    return type.kind == SIGNED ? (int64_t)(value << unused) >> unused
                               : (int64_t)low_bits(value, type.bits);
}

/** Value number `part` in a register of a floating-point type. */
static inline double float_from(PtxType type, uint64_t value, unsigned part) {
    double wide = 0;
    if (type.bits == 64) return memcpy(&wide, &value, sizeof wide), wide;
    uint32_t code = (uint32_t)low_bits(value >> part * type.bits, type.bits);
    bool is_tf32 = type.bits == 32 && type.fraction == 10;
    return is_tf32 ? cusim_decode(TF32_BITS, type.fraction, code >> (32 - TF32_BITS))
                   : cusim_decode(type.bits, type.fraction, code);
}

static inline uint64_t float_bits(PtxType type, double x, CusimRounding rounding, bool saturates) {
    uint64_t wide = 0;
    if (type.bits == 64) return memcpy(&wide, &x, sizeof wide), wide;
    bool is_tf32 = type.bits == 32 && type.fraction == 10;
    return is_tf32
               ? cusim_encode(TF32_BITS, type.fraction, x, rounding, saturates) << (32 - TF32_BITS)
               : cusim_encode(type.bits, type.fraction, x, rounding, saturates);
}

#endif
