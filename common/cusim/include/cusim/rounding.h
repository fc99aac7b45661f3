/* Conversions between kinds of number, as a GPU rounds them. */
#ifndef CUSIM_ROUNDING_H
#define CUSIM_ROUNDING_H

#include <math.h>
#include <stdint.h>
#include <type_traits>

#include "formats.h"

/** Calls X for each way of rounding, with the suffix that CUDA's names have for it. */
#define CUSIM_ROUNDINGS(X, ...)                                                                    \
    X(_rn, CUSIM_ROUND_NEAREST, __VA_ARGS__)                                                       \
    X(_rz, CUSIM_ROUND_TO_ZERO, __VA_ARGS__)                                                       \
    X(_ru, CUSIM_ROUND_UP, __VA_ARGS__) X(_rd, CUSIM_ROUND_DOWN, __VA_ARGS__)

namespace cusim {

// Rounds toward zero and clamps. NaN gives 0, or only the top bit if either type has 64 bits.
template <class To, class From> CUSIM_UNSANITIZED CUSIM_INLINE constexpr To saturate(From x) {
    constexpr To top_bit = To(1ULL << (8 * sizeof(To) - 1));
    constexpr To least = std::is_signed<To>::value ? top_bit : 0, most = To(~least);
    constexpr To for_nan = sizeof(To) == 8 || sizeof(From) == 8 ? top_bit : 0;
    return x >= (From)most ? most : x > (From)least ? (To)x : x == x ? least : for_nan;
}

template <class To, class From>
CUSIM_UNCHECKED inline To to_integer(From x, CusimRounding rounding) {
    return saturate<To>(rounding == CUSIM_ROUND_NEAREST ? (From)rint((double)x)
                        : rounding == CUSIM_ROUND_UP    ? (From)ceil((double)x)
                        : rounding == CUSIM_ROUND_DOWN  ? (From)floor((double)x)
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

template <class T> CUSIM_UNCHECKED inline float to_float(T x, CusimRounding rounding) {
    if (rounding == CUSIM_ROUND_NEAREST) return (float)x;
    return __builtin_bit_cast(float, cusim_encode(32, 23, to_double(x), rounding, false));
}

} // namespace cusim

#endif
