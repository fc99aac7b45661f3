/* Conversions between kinds of number, as a GPU rounds them. */
#ifndef CUSIM_ROUNDING_H
#define CUSIM_ROUNDING_H

#include <math.h>
#include <stdint.h>
#include <type_traits>

#include "keywords.h"

/** Calls X for each way of rounding, with the suffix that CUDA's names have for it. */
#define CUSIM_ROUNDINGS(X, ...)                                                                    \
    X(_rn, cusim::round_nearest, __VA_ARGS__)                                                      \
    X(_rz, cusim::round_to_zero, __VA_ARGS__)                                                      \
    X(_ru, cusim::round_up, __VA_ARGS__) X(_rd, cusim::round_down, __VA_ARGS__)

namespace cusim {

enum Rounding { round_nearest, round_to_zero, round_up, round_down };

// Rounds toward zero and clamps. NaN gives 0, or only the top bit if either type has 64 bits.
template <class To, class From> CUSIM_UNSANITIZED CUSIM_INLINE constexpr To saturate(From x) {
    constexpr To top_bit = To(1ULL << (8 * sizeof(To) - 1));
    constexpr To least = std::is_signed<To>::value ? top_bit : 0, most = To(~least);
    constexpr To for_nan = sizeof(To) == 8 || sizeof(From) == 8 ? top_bit : 0;
    return x >= (From)most ? most : x > (From)least ? (To)x : x == x ? least : for_nan;
}

template <class To, class From> CUSIM_UNCHECKED inline To to_integer(From x, Rounding rounding) {
    return saturate<To>(rounding == round_nearest ? (From)rint((double)x)
                        : rounding == round_up    ? (From)ceil((double)x)
                        : rounding == round_down  ? (From)floor((double)x)
                                                  : x);
}

// Rounds to odd: the last bit is set if any lower bit was lost. Rounding this double again, to a
// narrower type, gives the same result as rounding x once.
template <class T> CUSIM_UNCHECKED inline double to_double(T x) {
    if (!std::is_integral<T>::value || fabs((double)x) < 9007199254740992.0) return (double)x;
    uint64_t size = x < 0 ? -(uint64_t)x : (uint64_t)x;
    return copysign((double)(size >> 11 | (size % 2048 != 0)) * 2048, (double)x);
}

// x + y, rounded to odd. Knuth's two-sum finds the rounding error.
CUSIM_UNCHECKED inline double sum_for_rounding(double x, double y) {
    double sum = x + y, from_y = sum - x, lost = (x - (sum - from_y)) + (y - from_y);
    bool is_even = __builtin_bit_cast(uint64_t, sum) % 2 == 0;
    return is_even && (lost < 0 || lost > 0) ? nextafter(sum, lost * HUGE_VAL) : sum;
}

// A floating-point format of `Bits` bits, of which `Fraction` follow the point.
template <int Bits, int Fraction> struct Format {
    static constexpr uint32_t sign = 1U << (Bits - 1), infinity = sign - (1U << Fraction);
    static constexpr int bias = (1 << (Bits - Fraction - 2)) - 1;

    CUSIM_UNCHECKED static uint32_t encode(double x, Rounding rounding) {
        if (x != x) return sign - 1;
        uint64_t bits = __builtin_bit_cast(uint64_t, x), one = 1ULL << 52;
        uint32_t its_sign = bits >> 63 ? sign : 0;
        int exponent = (int)(bits >> 52 & 2047) - 1023 + bias;
        if (x == 0 || __builtin_isinf(x)) return its_sign | (x == 0 ? 0 : infinity);

        int cut = 52 - Fraction + (exponent < 1 ? 1 - exponent : 0);
        uint64_t step = 1ULL << (cut < 60 ? cut : 60), digits = one | bits % one;
        uint64_t rest = digits & (step - 1), kept = digits >> __builtin_ctzll(step);
        bool is_outward = rounding == (its_sign ? round_down : round_up);
        kept += rounding == round_nearest ? 2 * rest + kept % 2 > step : is_outward && rest > 0;
        kept += exponent < 1 ? 0 : (uint64_t)(exponent - 1) << Fraction; // the leading 1 adds one
        if (kept >= infinity)
            kept = rounding == round_nearest || is_outward ? infinity : infinity - 1;
        return its_sign | (uint32_t)kept;
    }

    CUSIM_UNCHECKED static float decode(uint32_t bits) {
        uint32_t size = bits & ~sign;
        uint32_t moved = size << (23 - Fraction) | (size >= infinity ? 0x7f800000 : 0);
        float x = __builtin_bit_cast(float, moved) * __builtin_bit_cast(float, (254 - bias) << 23);
        return bits & sign ? -x : x;
    }
};

template <class T> CUSIM_UNCHECKED inline float to_float(T x, Rounding rounding) {
    if (rounding == round_nearest) return (float)x;
    return __builtin_bit_cast(float, Format<32, 23>::encode(to_double(x), rounding));
}

} // namespace cusim

#endif
