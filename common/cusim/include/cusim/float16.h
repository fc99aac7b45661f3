/*
 * A floating-point type of 16 bits, its pair, and their functions. cuda_fp16.h and cuda_bf16.h each
 * include this, after defining the types' names, CUSIM_NAME(before, after) and the format.
 *
 * Each result is worked out as a double, and rounded once. Operands are taken by value, so a pair
 * is loaded whole, on the user's line.
 */
#ifdef CUSIM_ONE

#include "../cuda_runtime.h"
#include "rounding.h"

// clang-format off
#define CUSIM_PASTE(type, suffix) type##suffix
#define CUSIM_RAW(type) CUSIM_PASTE(type, _raw)
#define CUSIM_PURE CUSIM_UNCHECKED inline

struct CUSIM_RAW(CUSIM_ONE) { unsigned short x; };
struct __align__(4) CUSIM_RAW(CUSIM_TWO) { unsigned short x, y; };

struct CUSIM_ONE {
    unsigned short __x;

    CUSIM_ONE() = default;
    CUSIM_MEMBER constexpr CUSIM_ONE(CUSIM_RAW(CUSIM_ONE) raw) : __x(raw.x) {}
    template <class T, class = std::enable_if_t<std::is_arithmetic<T>::value || std::is_enum<T>::value>>
    CUSIM_MEMBER CUSIM_ONE(T x, CusimRounding rounding = CUSIM_ROUND_NEAREST)
        : __x((unsigned short)cusim_encode(16, CUSIM_FRACTION_BITS, cusim::to_double(+x), rounding, false)) {}
    // From the other type of 16 bits.
    template <class T, class = decltype(T::__x)> CUSIM_MEMBER explicit CUSIM_ONE(T x) : CUSIM_ONE((float)x) {}

    // A volatile value supports only loads and stores.
    template <class = void> CUSIM_MEMBER void operator=(CUSIM_ONE x) volatile { __x = x.__x; }
    CUSIM_MEMBER operator CUSIM_RAW(CUSIM_ONE)() const volatile { return {__x}; }
    CUSIM_MEMBER operator CUSIM_RAW(CUSIM_ONE)() const { return {__x}; }
    CUSIM_MEMBER operator float() const { return cusim_decode(16, CUSIM_FRACTION_BITS, __x); }
    CUSIM_MEMBER operator bool() const { return (__x & 0x7fff) != 0; }
#define CUSIM_CAST(T) \
    CUSIM_MEMBER operator T() const { return cusim::to_integer<T>(cusim_decode(16, CUSIM_FRACTION_BITS, __x), CUSIM_ROUND_TO_ZERO); }
    CUSIM_CAST(char) CUSIM_CAST(signed char) CUSIM_CAST(unsigned char) CUSIM_CAST(short) CUSIM_CAST(unsigned short)
    CUSIM_CAST(int) CUSIM_CAST(unsigned) CUSIM_CAST(long) CUSIM_CAST(unsigned long)
    CUSIM_CAST(long long) CUSIM_CAST(unsigned long long)
};

struct __align__(4) CUSIM_TWO {
    CUSIM_ONE x, y;

    CUSIM_TWO() = default;
    CUSIM_MEMBER constexpr CUSIM_TWO(CUSIM_ONE low, CUSIM_ONE high) : x(low), y(high) {}
    CUSIM_MEMBER CUSIM_TWO(CUSIM_RAW(CUSIM_TWO) raw) { x.__x = raw.x, y.__x = raw.y; }
    CUSIM_MEMBER operator CUSIM_RAW(CUSIM_TWO)() const { return __builtin_bit_cast(CUSIM_RAW(CUSIM_TWO), *this); }
};

// Conversions.
#define CUSIM_FROM(suffix, rounding, name, T) \
    CUSIM_PURE CUSIM_ONE CUSIM_NAME(__##name##2, suffix)(T x) { return CUSIM_ONE(x, rounding); }
#define CUSIM_BOTH_WAYS(suffix, rounding, name, T) CUSIM_FROM(suffix, rounding, name, T) \
    CUSIM_PURE T CUSIM_NAME(__, 2##name##suffix)(CUSIM_ONE x) { return cusim::to_integer<T>((float)x, rounding); }
CUSIM_FROM(, CUSIM_ROUND_NEAREST, float, float)
CUSIM_FROM(, CUSIM_ROUND_NEAREST, double, double)
CUSIM_ROUNDINGS(CUSIM_FROM, float, float)
CUSIM_ROUNDINGS(CUSIM_BOTH_WAYS, short, short)
CUSIM_ROUNDINGS(CUSIM_BOTH_WAYS, ushort, unsigned short)
CUSIM_ROUNDINGS(CUSIM_BOTH_WAYS, int, int)
CUSIM_ROUNDINGS(CUSIM_BOTH_WAYS, uint, unsigned)
CUSIM_ROUNDINGS(CUSIM_BOTH_WAYS, ll, long long)
CUSIM_ROUNDINGS(CUSIM_BOTH_WAYS, ull, unsigned long long)
CUSIM_PURE float CUSIM_NAME(__, 2float)(CUSIM_ONE x) { return x; }
CUSIM_PURE signed char CUSIM_NAME(__, 2char_rz)(CUSIM_ONE x) { return x; }
CUSIM_PURE unsigned char CUSIM_NAME(__, 2uchar_rz)(CUSIM_ONE x) { return x; }
CUSIM_PURE short CUSIM_NAME(__, _as_short)(CUSIM_ONE x) { return (short)x.__x; }
CUSIM_PURE unsigned short CUSIM_NAME(__, _as_ushort)(CUSIM_ONE x) { return x.__x; }
CUSIM_PURE CUSIM_ONE CUSIM_NAME(__ushort_as_, )(unsigned short x) { return CUSIM_RAW(CUSIM_ONE){x}; }
CUSIM_PURE CUSIM_ONE CUSIM_NAME(__short_as_, )(short x) { return CUSIM_RAW(CUSIM_ONE){(unsigned short)x}; }

// Making pairs, and taking them apart.
CUSIM_PURE CUSIM_TWO CUSIM_NAME(make_, 2)(CUSIM_ONE x, CUSIM_ONE y) { return {x, y}; }
CUSIM_PURE CUSIM_TWO CUSIM_NAME(__halves2, 2)(CUSIM_ONE x, CUSIM_ONE y) { return {x, y}; }
CUSIM_PURE CUSIM_TWO CUSIM_NAME(__float2, 2_rn)(float x) { return {x, x}; }
CUSIM_PURE CUSIM_TWO CUSIM_NAME(__floats2, 2_rn)(float x, float y) { return {x, y}; }
CUSIM_PURE CUSIM_TWO CUSIM_NAME(__float22, 2_rn)(float2 a) { return {a.x, a.y}; }
CUSIM_PURE CUSIM_TWO CUSIM_NAME(__low2, 2)(CUSIM_TWO a) { return {a.x, a.x}; }
CUSIM_PURE CUSIM_TWO CUSIM_NAME(__high2, 2)(CUSIM_TWO a) { return {a.y, a.y}; }
CUSIM_PURE CUSIM_TWO CUSIM_NAME(__lows2, 2)(CUSIM_TWO a, CUSIM_TWO b) { return {a.x, b.x}; }
CUSIM_PURE CUSIM_TWO CUSIM_NAME(__highs2, 2)(CUSIM_TWO a, CUSIM_TWO b) { return {a.y, b.y}; }
CUSIM_PURE CUSIM_TWO __lowhigh2highlow(CUSIM_TWO a) { return {a.y, a.x}; }
CUSIM_PURE CUSIM_ONE CUSIM_NAME(__low2, )(CUSIM_TWO a) { return a.x; }
CUSIM_PURE CUSIM_ONE CUSIM_NAME(__high2, )(CUSIM_TWO a) { return a.y; }
CUSIM_PURE float __low2float(CUSIM_TWO a) { return a.x; }
CUSIM_PURE float __high2float(CUSIM_TWO a) { return a.y; }
CUSIM_PURE float2 CUSIM_NAME(__, 22float2)(CUSIM_TWO a) { return {a.x, a.y}; }

// Functions of the doubles x, y and z, each with its form for pairs.
#define CUSIM_UNARY(one, two, result) \
    CUSIM_PURE CUSIM_ONE one(CUSIM_ONE a) { double x = (float)a; return result; } \
    CUSIM_PURE CUSIM_TWO two(CUSIM_TWO a) { return {one(a.x), one(a.y)}; }
#define CUSIM_BINARY(one, two, result) \
    CUSIM_PURE CUSIM_ONE one(CUSIM_ONE a, CUSIM_ONE b) { double x = (float)a, y = (float)b; return result; } \
    CUSIM_PURE CUSIM_TWO two(CUSIM_TWO a, CUSIM_TWO b) { return {one(a.x, b.x), one(a.y, b.y)}; }
#define CUSIM_FUSED(one, two, result) \
    CUSIM_PURE CUSIM_ONE one(CUSIM_ONE a, CUSIM_ONE b, CUSIM_ONE c) { \
        double x = cusim::sum_for_rounding((double)(float)a * (float)b, (float)c); \
        return result; \
    } \
    CUSIM_PURE CUSIM_TWO two(CUSIM_TWO a, CUSIM_TWO b, CUSIM_TWO c) { return {one(a.x, b.x, c.x), one(a.y, b.y, c.y)}; }
#define CUSIM_SATURATED(x) ((x) > 0 ? fmin(x, 1.0) : 0.0)
#define CUSIM_THREE_FORMS(name, result) \
    CUSIM_BINARY(name, name##2, result) CUSIM_BINARY(name##_rn, name##2_rn, result) \
    CUSIM_BINARY(name##_sat, name##2_sat, CUSIM_SATURATED(result))
#define CUSIM_MATHS(name, result) CUSIM_UNARY(h##name, h2##name, result)
CUSIM_THREE_FORMS(__hadd, x + y)
CUSIM_THREE_FORMS(__hsub, x - y)
CUSIM_THREE_FORMS(__hmul, x * y)
CUSIM_BINARY(__hdiv, __h2div, x / y)
CUSIM_BINARY(__hmax, __hmax2, x == y && __builtin_signbit(x) ? y : x == y ? x : fmax(x, y))
CUSIM_BINARY(__hmin, __hmin2, x == y && __builtin_signbit(x) ? x : x == y ? y : fmin(x, y))
CUSIM_BINARY(__hmax_nan, __hmax2_nan, x != x ? a : y != y ? b : __hmax(a, b))
CUSIM_BINARY(__hmin_nan, __hmin2_nan, x != x ? a : y != y ? b : __hmin(a, b))
CUSIM_FUSED(__hfma, __hfma2, x)
CUSIM_FUSED(__hfma_sat, __hfma2_sat, CUSIM_SATURATED(x))
CUSIM_FUSED(__hfma_relu, __hfma2_relu, x <= 0 ? 0 : x)
CUSIM_UNARY(__hneg, __hneg2, -x)
CUSIM_UNARY(__habs, __habs2, fabs(x))
CUSIM_MATHS(sqrt, sqrt(x)) CUSIM_MATHS(rsqrt, 1 / sqrt(x)) CUSIM_MATHS(rcp, 1 / x)
CUSIM_MATHS(exp, exp(x)) CUSIM_MATHS(exp2, exp2(x)) CUSIM_MATHS(exp10, pow(10, x))
CUSIM_MATHS(log, log(x)) CUSIM_MATHS(log2, log2(x)) CUSIM_MATHS(log10, log10(x))
CUSIM_MATHS(sin, sin(x)) CUSIM_MATHS(cos, cos(x)) CUSIM_MATHS(tanh, tanh(x)) CUSIM_MATHS(tanh_approx, tanh(x))
CUSIM_MATHS(ceil, ceil(x)) CUSIM_MATHS(floor, floor(x)) CUSIM_MATHS(rint, rint(x)) CUSIM_MATHS(trunc, trunc(x))
CUSIM_PURE CUSIM_TWO __hcmadd(CUSIM_TWO a, CUSIM_TWO b, CUSIM_TWO c) {
    return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

// Comparisons. Those whose names end in u are also true when either side is NaN.
#define CUSIM_TEST(name, result) \
    CUSIM_PURE bool __h##name(CUSIM_ONE a, CUSIM_ONE b) { float x = a, y = b; return result; } \
    CUSIM_PURE CUSIM_TWO __h##name##2(CUSIM_TWO a, CUSIM_TWO b) { return {__h##name(a.x, b.x), __h##name(a.y, b.y)}; } \
    CUSIM_PURE bool __hb##name##2(CUSIM_TWO a, CUSIM_TWO b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); } \
    CUSIM_PURE unsigned __h##name##2_mask(CUSIM_TWO a, CUSIM_TWO b) { \
        return __h##name(a.x, b.x) * 0xffffU + __h##name(a.y, b.y) * 0xffff0000U; \
    }
#define CUSIM_COMPARISON(name, sign, as_operator) \
    CUSIM_TEST(name, !__builtin_isunordered(x, y) && x sign y) \
    CUSIM_TEST(name##u, __builtin_isunordered(x, y) || x sign y) \
    CUSIM_PURE bool operator sign(CUSIM_ONE a, CUSIM_ONE b) { return __h##as_operator(a, b); } \
    CUSIM_PURE bool operator sign(CUSIM_TWO a, CUSIM_TWO b) { return __hb##as_operator##2(a, b); }
CUSIM_COMPARISON(eq, ==, eq) CUSIM_COMPARISON(ne, !=, neu) CUSIM_COMPARISON(lt, <, lt)
CUSIM_COMPARISON(le, <=, le) CUSIM_COMPARISON(gt, >, gt) CUSIM_COMPARISON(ge, >=, ge)
CUSIM_PURE bool __hisnan(CUSIM_ONE a) { return a != a; }
CUSIM_PURE CUSIM_TWO __hisnan2(CUSIM_TWO a) { return __hneu2(a, a); }
CUSIM_PURE int __hisinf(CUSIM_ONE a) { return __builtin_isinf((float)a) ? (a.__x >> 15 ? -1 : 1) : 0; }

#define CUSIM_OPERATOR(T, sign, function) \
    CUSIM_PURE T operator sign(T a, T b) { return function(a, b); } \
    CUSIM_INLINE T &operator sign##=(T &a, T b) { T old = a, changed = old sign b; return a = changed; }
#define CUSIM_STEP(T, sign, one) \
    CUSIM_INLINE T &operator sign##sign(T &a) { return a sign##= one; } \
    CUSIM_INLINE T operator sign##sign(T &a, int) { T old = a, changed = old sign one; return a = changed, old; }
#define CUSIM_OPERATORS(T, pair, divide, one) \
    CUSIM_OPERATOR(T, +, __hadd##pair) CUSIM_OPERATOR(T, -, __hsub##pair) \
    CUSIM_OPERATOR(T, *, __hmul##pair) CUSIM_OPERATOR(T, /, divide) \
    CUSIM_STEP(T, +, one) CUSIM_STEP(T, -, one) \
    CUSIM_PURE T operator+(T a) { return a; } \
    CUSIM_PURE T operator-(T a) { return __hneg##pair(a); }
CUSIM_OPERATORS(CUSIM_ONE, , __hdiv, CUSIM_ONE(1))
CUSIM_OPERATORS(CUSIM_TWO, 2, __h2div, CUSIM_TWO(1, 1))

// Shuffles and __ldg take any type, and so need nothing here.
#ifdef CUSIM_ATOMICS_H
#define CUSIM_ATOMIC_ADD(T) \
    CUSIM_INLINE T atomicAdd(T *address, T value) { \
        cusim_atomic(address, sizeof(T), CUSIM_ATOMIC_COUNTS); \
        return cusim::update(address, [=](T old) CUSIM_UNCHECKED { return old + value; }); \
    }
CUSIM_ATOMIC_ADD(CUSIM_ONE)
CUSIM_ATOMIC_ADD(CUSIM_TWO)
#endif
// clang-format on

#undef CUSIM_ONE
#undef CUSIM_TWO
#undef CUSIM_NAME
#undef CUSIM_FRACTION_BITS
#endif
