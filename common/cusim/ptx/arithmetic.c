/* Arithmetic, comparisons and conversions. An approximate function, such as ex2, is exact here. */
#include <float.h>
#include <math.h>

#include "instructions.h"
#include "numbers.h"

typedef __int128 Wide;

static PtxType type_of(const Ptx *ptx) {
    return ptx->instruction->types[0];
}

static Wide get_integer(const Ptx *ptx, PtxType type, size_t index) {
    int64_t value = integer_from(type, get(ptx, index));
    return type.kind == SIGNED ? (Wide)value : (Wide)(uint64_t)value;
}

static double flushed(const Ptx *ptx, double x) {
    return HAS(ptx, ftz) && fabs(x) < FLT_MIN ? copysign(0, x) : x;
}

static double get_float(const Ptx *ptx, PtxType type, size_t index, unsigned part) {
    return flushed(ptx, float_from(type, get(ptx, index), part));
}

static uint64_t rounded(const Ptx *ptx, double x) {
    if (HAS(ptx, sat)) x = x > 0 ? fmin(x, 1) : 0;
    if (HAS(ptx, relu) && x < 0) x = 0;
    CusimRounding rounding = HAS(ptx, rna)  ? CUSIM_ROUND_AWAY
                             : HAS(ptx, rz) ? CUSIM_ROUND_TO_ZERO
                             : HAS(ptx, rp) ? CUSIM_ROUND_UP
                             : HAS(ptx, rm) ? CUSIM_ROUND_DOWN
                                            : CUSIM_ROUND_NEAREST;
    return float_bits(type_of(ptx), flushed(ptx, x), rounding, HAS(ptx, satfinite));
}

static Wide product(const Ptx *ptx, Wide a, Wide b) {
    Wide whole = (Wide)((unsigned __int128)a * (unsigned __int128)b);
    return HAS(ptx, hi) ? whole >> type_of(ptx).bits : whole;
}

static Wide addend(const Ptx *ptx, Wide c) {
    return HAS(ptx, wide) ? get(ptx, 3) : c;
}

static double fused(const Ptx *ptx, double x, double y, double z) {
    return type_of(ptx).bits == 32 ? fmaf((float)x, (float)y, (float)z) : fma(x, y, z);
}

// An instruction on the floats x, y and z, or on the integers a, b and c.
#define OPERATION(name, on_floats, on_integers)                                                    \
    void ptx_##name(Ptx *ptx) {                                                                    \
        PtxType type = type_of(ptx);                                                               \
        uint64_t result = 0;                                                                       \
        for (unsigned part = 0; type.kind == FLOATING && part < type.count; part++) {              \
            __attribute__((unused)) double x = get_float(ptx, type, 1, part),                      \
                                           y = get_float(ptx, type, 2, part),                      \
                                           z = get_float(ptx, type, 3, part);                      \
            result |= rounded(ptx, on_floats) << part * type.bits;                                 \
        }                                                                                          \
        __attribute__((unused)) Wide a = get_integer(ptx, type, 1), b = get_integer(ptx, type, 2), \
                                     c = get_integer(ptx, type, 3);                                \
        if (type.kind != FLOATING)                                                                 \
            result = low_bits((uint64_t)(on_integers), type.bits << HAS(ptx, wide));               \
        set_result(ptx, result);                                                                   \
    }

OPERATION(add, x + y, a + b)
OPERATION(sub, x - y, a - b)
OPERATION(mul, (x * y), product(ptx, a, b))
OPERATION(mad, fused(ptx, x, y, z), product(ptx, a, b) + addend(ptx, c))
OPERATION(fma, fused(ptx, x, y, z), 0)
OPERATION(div, x / y, b ? a / b : -1)
OPERATION(rem, 0, b ? a % b : -1)
OPERATION(min, fmin(x, y), a < b ? a : b)
OPERATION(max, fmax(x, y), a > b ? a : b)
OPERATION(abs, fabs(x), a < 0 ? -a : a)
OPERATION(neg, -x, -a)
OPERATION(ex2, exp2(x), 0)
OPERATION(lg2, log2(x), 0)
OPERATION(rcp, 1 / x, 0)
OPERATION(sqrt, sqrt(x), 0)
OPERATION(rsqrt, 1 / sqrt(x), 0)
OPERATION(sin, sin(x), 0)
OPERATION(cos, cos(x), 0)
OPERATION(tanh, tanh(x), 0)

static bool compare(const Ptx *ptx, bool less, bool equal, bool greater) {
    if (!less && !equal && !greater)
        return HAS(ptx, equ) || HAS(ptx, neu) || HAS(ptx, ltu) || HAS(ptx, leu) || HAS(ptx, gtu) ||
               HAS(ptx, geu) || HAS(ptx, nan);
    if (HAS(ptx, eq) || HAS(ptx, equ)) return equal;
    if (HAS(ptx, ne) || HAS(ptx, neu)) return !equal;
    if (HAS(ptx, lt) || HAS(ptx, ltu) || HAS(ptx, lo)) return less;
    if (HAS(ptx, le) || HAS(ptx, leu) || HAS(ptx, ls)) return !greater;
    if (HAS(ptx, gt) || HAS(ptx, gtu) || HAS(ptx, hi)) return greater;
    if (HAS(ptx, ge) || HAS(ptx, geu) || HAS(ptx, hs)) return !less;
    return HAS(ptx, num);
}

// setp p|q, a, b, c gives the comparison and its opposite, each combined with c.
void ptx_setp(Ptx *ptx) {
    PtxType type = type_of(ptx);
    bool is_true = false, other = get_predicate(ptx, 3);
    if (type.kind == FLOATING) {
        double x = get_float(ptx, type, 1, 0), y = get_float(ptx, type, 2, 0);
        is_true = compare(ptx, isless(x, y), x == y, isgreater(x, y));
    } else {
        Wide a = get_integer(ptx, type, 1), b = get_integer(ptx, type, 2);
        is_true = compare(ptx, a < b, a == b, b < a);
    }
    for (size_t part = 0; part < 2; part++, is_true = !is_true)
        set_part(ptx, 0, part,
                 HAS(ptx, and)  ? is_true && other
                 : HAS(ptx, or) ? is_true || other
                                : is_true != other);
}

static double to_whole_number(const Ptx *ptx, double x) {
    return HAS(ptx, rni)   ? rint(x)
           : HAS(ptx, rzi) ? trunc(x)
           : HAS(ptx, rmi) ? floor(x)
           : HAS(ptx, rpi) ? ceil(x)
                           : x;
}

static uint64_t clamped(PtxType type, Wide value) {
    Wide most = ((Wide)1 << (type.bits - (type.kind == SIGNED))) - 1;
    Wide least = type.kind == SIGNED ? -most - 1 : 0;
    return (uint64_t)(value < least ? least : value > most ? most : value);
}

// A packed result, such as f16x2, comes from two operands (the first is its upper half) or from
// one.
void ptx_cvt(Ptx *ptx) {
    PtxType to = type_of(ptx), from = ptx->instruction->types[1];
    uint64_t result = 0;
    for (unsigned part = 0; part < to.count; part++) {
        size_t index = from.count > 1 ? 1 : to.count - part;
        Wide whole = get_integer(ptx, from, index);
        double x = from.kind == FLOATING
                       ? to_whole_number(ptx, get_float(ptx, from, index, part % from.count))
                       : (double)whole;
        if (to.kind == FLOATING)
            result |= rounded(ptx, x) << part * to.bits;
        else if (from.kind == FLOATING && isnan(x))
            result = to.bits == 64 || from.bits == 64 ? 1ULL << (to.bits - 1) : 0;
        else if (from.kind == FLOATING)
            result = clamped(to, (Wide)fmax(fmin(x, 1e30), -1e30));
        else
            result = HAS(ptx, sat) ? clamped(to, whole) : (uint64_t)integer_from(to, whole);
    }
    set_result(ptx, result);
}
