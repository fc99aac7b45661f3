/*
 * Floating-point formats of up to 32 bits, each given by its bits and the bits of its fraction:
 * half is (16, 10), bfloat16 (16, 7), tf32 (19, 10), e5m2 (8, 2) and e4m3 (8, 3).
 */
#ifndef CUSIM_FORMATS_H
#define CUSIM_FORMATS_H

#include "abi.h"
#include "keywords.h"

typedef enum {
    CUSIM_ROUND_NEAREST, /**< A tie goes to the even neighbour. */
    CUSIM_ROUND_TO_ZERO,
    CUSIM_ROUND_UP,
    CUSIM_ROUND_DOWN,
    CUSIM_ROUND_AWAY /**< To the nearest, and a tie goes away from zero. */
} CusimRounding;

// gcc inlines a function only into one with the same sanitizers, and fast mode needs it inlined.
#ifdef __CUSIM_CHECKS__
#define CUSIM_DECODER CUSIM_UNSANITIZED static inline
#else
#define CUSIM_DECODER static inline
#endif

/** The code of the largest finite value. The next is infinity, or NaN in e4m3, which has none. */
CUSIM_DECODER uint32_t cusim_largest_code(int bits, int fraction) {
    return bits == 8 && fraction == 3 ? 0x7e : (1U << (bits - 1)) - (1U << fraction) - 1;
}

/** Rounds `x` to the format. With `saturates`, what is too large becomes the largest value. */
CUSIM_UNSANITIZED static inline uint32_t cusim_encode(int bits, int fraction, double x,
                                                      CusimRounding rounding, bool saturates) {
    union {
        double value;
        uint64_t bits;
    } given = {x};
    if (x != x) return (1U << (bits - 1)) - 1;
    uint32_t sign = (uint32_t)(given.bits >> 63) << (bits - 1);
    uint32_t largest = cusim_largest_code(bits, fraction);
    if (x == 0 || __builtin_isinf(x)) return sign | (x == 0 ? 0 : largest + !saturates);

    int exponent = (int)(given.bits >> 52 & 2047) - 1024 + (1 << (bits - fraction - 2));
    int cut = 52 - fraction + (exponent < 1 ? 1 - exponent : 0);
    uint64_t one = 1ULL << 52, step = 1ULL << (cut < 60 ? cut : 60), all = one | given.bits % one;
    uint64_t rest = all & (step - 1), kept = all >> __builtin_ctzll(step);
    bool is_nearest = rounding == CUSIM_ROUND_NEAREST || rounding == CUSIM_ROUND_AWAY;
    bool is_outward = rounding == (sign ? CUSIM_ROUND_DOWN : CUSIM_ROUND_UP);
    kept += is_nearest ? 2 * rest + (kept % 2 || rounding == CUSIM_ROUND_AWAY) > step
                       : is_outward && rest > 0;
    kept += exponent < 1 ? 0 : (uint64_t)(exponent - 1) << fraction; // the leading 1 adds one
    if (kept <= largest) return sign | (uint32_t)kept;
    if (saturates || !(is_nearest || is_outward)) return sign | largest;
    if (bits == 16 && fraction == 10) cusim_half_overflow(x);
    return sign | (largest + 1);
}

CUSIM_DECODER float cusim_decode(int bits, int fraction, uint32_t code) {
    bool is_upper_part = bits - fraction == 9; // of a float, whose exponent it has
    uint32_t sign = code >> (bits - 1) << 31, size = code & ((1U << (bits - 1)) - 1);
    uint32_t not_finite = size > cusim_largest_code(bits, fraction) ? 0x7f800000 : 0;
    union {
        uint32_t bits;
        float value;
    } moved = {is_upper_part ? code << (32 - bits) : sign | not_finite | size << (23 - fraction)},
      scale = {(255U - (1U << (bits - fraction - 2))) << 23};
    return is_upper_part ? moved.value : moved.value * scale.value;
}

#endif
