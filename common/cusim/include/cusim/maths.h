/*
 * The device math functions that the C library lacks. The fast, approximate ones are exact here:
 * cusimcc turns __sinf into sinf, and so on.
 */
#ifndef CUSIM_MATHS_H
#define CUSIM_MATHS_H

#include <math.h>
#include <type_traits>

#include "keywords.h"
#include "rounding.h"
#include "vectors.h"

// clang-format off
namespace cusim {

inline uint64_t joined(unsigned high, unsigned low) { return (uint64_t)high << 32 | low; }

// The x for which erfc(x) is y, by bisection.
CUSIM_UNCHECKED inline double inverse_erfc(double y) {
    if (!(y > 0 && y < 2)) return y == 0 ? HUGE_VAL : y == 2 ? -HUGE_VAL : NAN;
    if (y >= 1) return y == 1 ? 0 : -inverse_erfc(2 - y);
    double low = 0, high = 28, middle = 14;
    for (; low < middle && middle < high; middle = (low + high) / 2)
        (y < 0.5 ? erfc(middle) > y : erf(middle) < 1 - y) ? low = middle : high = middle;
    return middle;
}

} // namespace cusim

// min and max take any two numbers. As plain functions they win over std::min and std::max.
#define CUSIM_MIN_MAX(R, A, B, least, most) \
    inline R min(A a, B b) { R x = (R)a, y = (R)b; return least; } \
    inline R max(A a, B b) { R x = (R)a, y = (R)b; return most; }
#define CUSIM_INTEGERS(R, A, B) CUSIM_MIN_MAX(R, A, B, y < x ? y : x, y > x ? y : x)
#define CUSIM_EITHER_SIGN(T) \
    CUSIM_INTEGERS(T, T, T) CUSIM_INTEGERS(unsigned T, unsigned T, unsigned T) \
    CUSIM_INTEGERS(unsigned T, T, unsigned T) CUSIM_INTEGERS(unsigned T, unsigned T, T)
CUSIM_EITHER_SIGN(int)
CUSIM_EITHER_SIGN(long)
CUSIM_EITHER_SIGN(long long)
CUSIM_MIN_MAX(float, float, float, fminf(x, y), fmaxf(x, y))
CUSIM_MIN_MAX(double, double, double, fmin(x, y), fmax(x, y))
CUSIM_MIN_MAX(double, float, double, fmin(x, y), fmax(x, y))
CUSIM_MIN_MAX(double, double, float, fmin(x, y), fmax(x, y))
inline unsigned umin(unsigned x, unsigned y) { return min(x, y); }
inline unsigned umax(unsigned x, unsigned y) { return max(x, y); }
inline long long llmin(long long x, long long y) { return min(x, y); }
inline long long llmax(long long x, long long y) { return max(x, y); }
inline unsigned long long ullmin(unsigned long long x, unsigned long long y) { return min(x, y); }
inline unsigned long long ullmax(unsigned long long x, unsigned long long y) { return max(x, y); }

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return x ? __builtin_clz((unsigned)x) : 32; }
inline int __clzll(long long x) { return x ? __builtin_clzll((unsigned long long)x) : 64; }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline unsigned long long __brevll(unsigned long long x) {
    unsigned long long reversed = 0;
    for (int bit = 0; bit < 64; bit++) reversed = reversed << 1 | (x >> bit & 1);
    return reversed;
}
inline unsigned __brev(unsigned x) { return (unsigned)(__brevll(x) >> 32); }
inline unsigned __umul24(unsigned x, unsigned y) { return (x & 0xffffff) * (y & 0xffffff); }
inline int __mul24(int x, int y) {
    return (int)((long long)((int)((unsigned)x << 8) >> 8) * ((int)((unsigned)y << 8) >> 8));
}
inline int __mulhi(int x, int y) { return (int)((long long)x * y >> 32); }
inline unsigned __umulhi(unsigned x, unsigned y) { return (unsigned)((unsigned long long)x * y >> 32); }
inline unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
    return (unsigned long long)((__uint128_t)x * y >> 64);
}
inline long long __mul64hi(long long x, long long y) { return (long long)((__int128_t)x * y >> 64); }
inline int __hadd(int x, int y) { return (int)(((long long)x + y) >> 1); }
inline int __rhadd(int x, int y) { return (int)(((long long)x + y + 1) >> 1); }
inline unsigned __uhadd(unsigned x, unsigned y) { return (unsigned)(((uint64_t)x + y) >> 1); }
inline unsigned __urhadd(unsigned x, unsigned y) { return (unsigned)(((uint64_t)x + y + 1) >> 1); }
inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned by) { return (unsigned)(cusim::joined(high, low) << min(by, 32U) >> 32); }
inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned by) { return (unsigned)(cusim::joined(high, low) >> min(by, 32U)); }
inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned by) { return __funnelshift_lc(low, high, by % 32); }
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned by) { return __funnelshift_rc(low, high, by % 32); }
inline unsigned __byte_perm(unsigned low, unsigned high, unsigned choices) {
    unsigned result = 0;
    for (int i = 0; i < 4; i++) result |= (unsigned)(cusim::joined(high, low) >> 8 * (choices >> 4 * i & 7) & 255) << 8 * i;
    return result;
}
inline unsigned __fns(unsigned mask, unsigned base, int nth) {
    if (nth == 0) return base < 32 && mask >> base & 1 ? base : ~0U;
    for (int step = nth > 0 ? 1 : -1; base < 32; base += step)
        if (mask >> base & 1 && (nth -= step) == 0) return base;
    return ~0U;
}
#define CUSIM_DOT_PRODUCT(T, Four) \
    inline T __dp4a(Four a, Four b, T sum) { return (T)((unsigned)sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w); } \
    inline T __dp4a(T a, T b, T sum) { return __dp4a(__builtin_bit_cast(Four, a), __builtin_bit_cast(Four, b), sum); }
CUSIM_DOT_PRODUCT(int, char4)
CUSIM_DOT_PRODUCT(unsigned, uchar4)
inline unsigned __sad(int x, int y, unsigned sum) { return sum + (unsigned)max(x, y) - (unsigned)min(x, y); }
inline unsigned __usad(unsigned x, unsigned y, unsigned sum) { return sum + max(x, y) - min(x, y); }

#define CUSIM_SAME_BITS(name, To, From) inline To name(From x) { return __builtin_bit_cast(To, x); }
CUSIM_SAME_BITS(__float_as_int, int, float)
CUSIM_SAME_BITS(__float_as_uint, unsigned, float)
CUSIM_SAME_BITS(__int_as_float, float, int)
CUSIM_SAME_BITS(__uint_as_float, float, unsigned)
CUSIM_SAME_BITS(__double_as_longlong, long long, double)
CUSIM_SAME_BITS(__longlong_as_double, double, long long)

inline int __double2hiint(double x) { return (int)(__double_as_longlong(x) >> 32); }
inline int __double2loint(double x) { return (int)__double_as_longlong(x); }
inline double __hiloint2double(int high, int low) { return __builtin_bit_cast(double, cusim::joined(high, low)); }

#define CUSIM_TO_INTEGER(suffix, rounding, name, T) \
    inline T __float2##name##suffix(float x) { return cusim::to_integer<T>(x, rounding); } \
    inline T __double2##name##suffix(double x) { return cusim::to_integer<T>(x, rounding); }
#define CUSIM_TO_FLOAT(suffix, rounding, name, T) \
    inline float __##name##2float##suffix(T x) { return cusim::to_float(x, rounding); }
#define CUSIM_CONVERSIONS(name, T) CUSIM_ROUNDINGS(CUSIM_TO_INTEGER, name, T) CUSIM_ROUNDINGS(CUSIM_TO_FLOAT, name, T)
CUSIM_CONVERSIONS(int, int)
CUSIM_CONVERSIONS(uint, unsigned)
CUSIM_CONVERSIONS(ll, long long)
CUSIM_CONVERSIONS(ull, unsigned long long)
CUSIM_ROUNDINGS(CUSIM_TO_FLOAT, double, double)
inline double __int2double_rn(int x) { return x; }
inline double __uint2double_rn(unsigned x) { return x; }
inline double __ll2double_rn(long long x) { return (double)x; }
inline double __ull2double_rn(unsigned long long x) { return (double)x; }

// The volatile keeps the compiler from fusing these with what follows.
#define CUSIM_ARITHMETIC(T, f) \
    inline T __##f##add_rn(T x, T y) { return x + y; } \
    inline T __##f##sub_rn(T x, T y) { return x - y; } \
    inline T __##f##mul_rn(T x, T y) { volatile T product = x * y; return product; } \
    inline T __##f##div_rn(T x, T y) { return x / y; } \
    inline T __##f##rcp_rn(T x) { return 1 / x; } \
    inline T __##f##sqrt_rn(T x) { return sqrt(x); }
CUSIM_ARITHMETIC(float, f)
CUSIM_ARITHMETIC(double, d)
inline float __fmaf_rn(float x, float y, float z) { return fmaf(x, y, z); }
inline double __fma_rn(double x, double y, double z) { return fma(x, y, z); }

// The other ways of rounding, for floats. A sum of 0 is negative when it is rounded down.
#define CUSIM_DIRECTED(suffix, rounding) \
    inline float __fmaf##suffix(float x, float y, float z) { \
        double sign = rounding == CUSIM_ROUND_DOWN ? -1 : 1; \
        return cusim::to_float(sign * cusim::sum_for_rounding(sign * x * y, sign * z), rounding); \
    } \
    inline float __fadd##suffix(float x, float y) { return __fmaf##suffix(x, 1, y); } \
    inline float __fsub##suffix(float x, float y) { return __fmaf##suffix(x, 1, -y); } \
    inline float __fmul##suffix(float x, float y) { return cusim::to_float((double)x * y, rounding); } \
    inline float __fdiv##suffix(float x, float y) { return cusim::to_float((double)x / y, rounding); } \
    inline float __frcp##suffix(float x) { return __fdiv##suffix(1, x); } \
    inline float __fsqrt##suffix(float x) { return cusim::to_float(sqrt((double)x), rounding); }
CUSIM_DIRECTED(_rz, CUSIM_ROUND_TO_ZERO)
CUSIM_DIRECTED(_ru, CUSIM_ROUND_UP)
CUSIM_DIRECTED(_rd, CUSIM_ROUND_DOWN)

inline float __frsqrt_rn(float x) { return (float)(1 / sqrt((double)x)); }
inline float __fdividef(float x, float y) { return x / y; }
inline float fdividef(float x, float y) { return x / y; }
inline float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }

// Templates, because a newer C library or the program itself may have its own.
#define CUSIM_BOTH(name, result) \
    template <class = void> double name(double x) { return result; } \
    template <class = void> float name(float x) { return (float)name<>((double)x); } \
    template <class = void> float name##f(float x) { return name<>(x); }
CUSIM_BOTH(rsqrt, 1 / sqrt(x))
CUSIM_BOTH(rcbrt, 1 / cbrt(x))
CUSIM_BOTH(sinpi, x == rint(x) ? 0 * x : sin(M_PI * remainder(x, 2)))
CUSIM_BOTH(cospi, sinpi<>(0.5 - fabs(remainder(x, 2))))
CUSIM_BOTH(normcdf, erfc(-x * M_SQRT1_2) / 2)
CUSIM_BOTH(normcdfinv, -M_SQRT2 * cusim::inverse_erfc(2 * x))
CUSIM_BOTH(erfcinv, cusim::inverse_erfc(x))
CUSIM_BOTH(erfinv, fabs(x) < 1e-3 ? x / M_2_SQRTPI * (1 + M_PI / 12 * x * x) : copysign(erfcinv<>(1 - fabs(x)), x))
#define CUSIM_GEOMETRY(T, f) \
    inline T norm3d##f(T x, T y, T z) { return (T)hypot(hypot((double)x, (double)y), (double)z); } \
    inline T norm4d##f(T x, T y, T z, T w) { return (T)norm3d(hypot((double)x, (double)y), z, w); } \
    inline T rnorm3d##f(T x, T y, T z) { return (T)(1 / norm3d(x, y, z)); } \
    inline T rnorm4d##f(T x, T y, T z, T w) { return (T)(1 / norm4d(x, y, z, w)); } \
    inline T rhypot##f(T x, T y) { return 1 / hypot##f(x, y); } \
    CUSIM_INLINE void sincospi##f(T x, T *sine, T *cosine) { *sine = sinpi<>(x), *cosine = cospi<>(x); }
CUSIM_GEOMETRY(double, )
CUSIM_GEOMETRY(float, f)

// Loads and stores with a hint for the cache.
#define CUSIM_LOAD(name) template <class T> CUSIM_INLINE T name(const T *from) { return *from; }
#define CUSIM_STORE(name) \
    template <class T> CUSIM_INLINE void name(T *to, std::common_type_t<T> value) { *to = value; }
CUSIM_LOAD(__ldg) CUSIM_LOAD(__ldca) CUSIM_LOAD(__ldcg) CUSIM_LOAD(__ldcs) CUSIM_LOAD(__ldlu) CUSIM_LOAD(__ldcv)
CUSIM_STORE(__stwb) CUSIM_STORE(__stcg) CUSIM_STORE(__stcs) CUSIM_STORE(__stwt)
// clang-format on

#endif
