/* The intrinsics that work on the four bytes, or the two halves, of a word. */
#ifndef CUSIM_SIMD_H
#define CUSIM_SIMD_H

#include "keywords.h"
#include "vectors.h"

// clang-format off
namespace cusim {

// Part `i` of a word, as a signed or an unsigned number.
template <class T> CUSIM_UNSANITIZED inline int part_of(unsigned word, unsigned i) { return (T)(word >> 8 * sizeof(T) * i); }

template <class T> CUSIM_UNSANITIZED inline int clamp_to(int x) {
    int most = (T)-1 < 0 ? (1 << (8 * sizeof(T) - 1)) - 1 : (T)-1, least = (T)-1 < 0 ? -most - 1 : 0;
    return x < least ? least : x > most ? most : x;
}

// Packs the results of `each` for all the parts or, if it `adds`, sums them.
template <class T, class Each> CUSIM_UNSANITIZED inline unsigned for_each_part(unsigned a, unsigned b, bool adds, Each each) {
    unsigned result = 0, bits = 8 * sizeof(T);
    for (unsigned i = 0; i < 32 / bits; i++) {
        unsigned one = (unsigned)each(part_of<T>(a, i), part_of<T>(b, i));
        result += adds ? one : (one & ((1U << bits) - 1)) << bits * i;
    }
    return result;
}

} // namespace cusim

// Templates cost nothing to compile until a program uses them.
#define CUSIM_PARTS(name, T, adds, result) \
    template <class = void> unsigned name(unsigned a, unsigned b = 0) { \
        return cusim::for_each_part<T>(a, b, adds, [](int x, int y) CUSIM_UNSANITIZED { return (void)y, (result); }); \
    }
#define CUSIM_SIGNED(name, adds, result) CUSIM_PARTS(name##4, signed char, adds, result) CUSIM_PARTS(name##2, short, adds, result)
#define CUSIM_UNSIGNED(name, adds, result) CUSIM_PARTS(name##4, unsigned char, adds, result) CUSIM_PARTS(name##2, unsigned short, adds, result)
#define CUSIM_EITHER(name, adds, result) CUSIM_SIGNED(name##s, adds, result) CUSIM_UNSIGNED(name##u, adds, result)
#define CUSIM_CLAMPED(name, result) \
    CUSIM_PARTS(name##ss4, signed char, false, cusim::clamp_to<signed char>(result)) \
    CUSIM_PARTS(name##ss2, short, false, cusim::clamp_to<short>(result))
#define CUSIM_SUMS(name, result) CUSIM_SIGNED(name, false, result) CUSIM_CLAMPED(name, result) \
    CUSIM_PARTS(name##us4, unsigned char, false, cusim::clamp_to<unsigned char>(result)) \
    CUSIM_PARTS(name##us2, unsigned short, false, cusim::clamp_to<unsigned short>(result))
#define CUSIM_ORDERED(name, sign) CUSIM_EITHER(__vcmp##name, false, -(x sign y)) CUSIM_EITHER(__vset##name, false, x sign y)
#define CUSIM_EQUALITY(name, sign) CUSIM_SIGNED(__vcmp##name, false, -(x sign y)) CUSIM_SIGNED(__vset##name, false, x sign y)

CUSIM_SUMS(__vadd, x + y)
CUSIM_SUMS(__vsub, x - y)
CUSIM_SIGNED(__vabs, false, x < 0 ? -x : x) CUSIM_CLAMPED(__vabs, x < 0 ? -x : x)
CUSIM_SIGNED(__vneg, false, -x) CUSIM_CLAMPED(__vneg, -x)
CUSIM_EITHER(__vmin, false, x < y ? x : y)
CUSIM_EITHER(__vmax, false, x > y ? x : y)
CUSIM_EITHER(__vabsdiff, false, x > y ? x - y : y - x)
CUSIM_EITHER(__vsad, true, x > y ? x - y : y - x)
CUSIM_EITHER(__vavg, false, (x + y + (x + y >= 0)) >> 1)
CUSIM_UNSIGNED(__vhaddu, false, (x + y) >> 1)
CUSIM_EQUALITY(eq, ==) CUSIM_EQUALITY(ne, !=)
CUSIM_ORDERED(lt, <) CUSIM_ORDERED(le, <=) CUSIM_ORDERED(gt, >) CUSIM_ORDERED(ge, >=)

#define CUSIM_DOT_PRODUCT_OF_TWO(name, T, Two, Four, first, second) \
    inline T name(Two a, Four b, T sum) { return (T)((unsigned)sum + a.x * b.first + a.y * b.second); } \
    inline T name(T a, T b, T sum) { return name(__builtin_bit_cast(Two, a), __builtin_bit_cast(Four, b), sum); }
CUSIM_DOT_PRODUCT_OF_TWO(__dp2a_lo, int, short2, char4, x, y)
CUSIM_DOT_PRODUCT_OF_TWO(__dp2a_hi, int, short2, char4, z, w)
CUSIM_DOT_PRODUCT_OF_TWO(__dp2a_lo, unsigned, ushort2, uchar4, x, y)
CUSIM_DOT_PRODUCT_OF_TWO(__dp2a_hi, unsigned, ushort2, uchar4, z, w)
// clang-format on

#endif
