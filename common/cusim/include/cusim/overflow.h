/*
 * Float-to-integer conversions and shifts with a GPU's results. C++ leaves both undefined when the
 * value is out of range, and a CPU then gives other results than a GPU. So on the lines that have
 * such an operation, cusimcc inserts one of these objects, and overloading does the rest:
 *
 *     (int)x        (int)(cusim::Cast<int, H>)x
 *     i = x         i = cusim::Assigned<H>() = x       also for +=, `return` and arguments
 *     a << n        a << cusim::Shift<H>() << n
 *     a <<= n       a <<= cusim::Shift<H>() = n
 *
 * H is true in a __host__ __device__ function, where the host must keep its own results.
 */
#ifndef CUSIM_OVERFLOW_H
#define CUSIM_OVERFLOW_H

#include <type_traits>

#include "abi.h"
#include "keywords.h"
#include "rounding.h"

// With checks, an operation is a real call from the user's line, which its return address names.
#ifdef __CUSIM_CHECKS__
#define CUSIM_OPERATION CUSIM_UNSANITIZED constexpr
#define CUSIM_WARN_IF(condition, warn, ...)                                                        \
    if (condition) warn(__builtin_return_address(0), __VA_ARGS__)
#else
#define CUSIM_OPERATION CUSIM_UNSANITIZED CUSIM_MEMBER constexpr
#define CUSIM_WARN_IF(...)
#endif

namespace cusim {

template <class T> constexpr bool is_number = std::is_arithmetic<std::decay_t<T>>::value;
template <class T> using IfNumber = std::enable_if_t<is_number<T>>;
template <class T>
constexpr bool is_integer =
    std::is_integral<T>::value && !std::is_same<const T, const bool>::value && sizeof(T) <= 8;

template <class To, bool H, class From>
CUSIM_UNSANITIZED CUSIM_INLINE constexpr To convert(From x, std::true_type /* may overflow */) {
    constexpr bool is_signed = std::is_signed<To>::value;
    constexpr From half_range = From(1ULL << (8 * sizeof(To) - 1));
    bool fits = is_signed ? x + half_range > -1 && x < half_range : x > -1 && x < 2 * half_range;
    if (H && (fits || !cusim_in_kernel())) return (To)x;
    CUSIM_WARN_IF(!fits, cusim_conversion_overflow, x, 8 * sizeof(To), is_signed);
    // A GPU clamps to 32 or 64 bits. A narrower type takes the low bits of that.
    using Word = std::conditional_t<is_signed, int, unsigned>;
    return (To)saturate<std::conditional_t<sizeof(To) == 8, To, Word>>(x);
}
template <class To, bool H, class From>
CUSIM_UNSANITIZED CUSIM_INLINE constexpr To convert(From x, std::false_type) {
    return (To)x;
}

template <class To, bool H> struct IntegerCast {
    To value;
    template <class From>
    CUSIM_OPERATION explicit IntegerCast(From x)
        : value(convert<To, H>(x, std::is_floating_point<From>())) {
    }
    CUSIM_OPERATION explicit operator To() const {
        return value;
    }
};
template <class To, bool H>
using Cast = std::conditional_t<is_integer<std::conditional_t<is_number<To>, To, bool>>,
                                IntegerCast<std::remove_cv_t<To>, H>, To>;

// A float on its way to a type that only the compiler knows. It cannot be copied, so where `auto`
// would take it for the float itself, the compilation fails and cusimcc does without it.
template <class From, bool H> struct Float {
    From value;
    CUSIM_OPERATION Float(From x) : value(x) {
    }
    Float(const Float &) = delete;
    template <class To, class = std::enable_if_t<std::is_convertible<From, To>::value>>
    CUSIM_OPERATION operator To() const {
        return convert<To, H>(value, std::integral_constant<bool, is_integer<To>>());
    }
};

// Wraps a float or a double in a Float, and passes everything else through.
template <bool H> struct Assigned {
    Float<float, H> as_float;
    Float<double, H> as_double;
    CUSIM_OPERATION Assigned() : as_float(0), as_double(0) {
    }
    CUSIM_OPERATION const Float<float, H> &operator=(float x) {
        return as_float.value = x, as_float;
    }
    CUSIM_OPERATION const Float<double, H> &operator=(double x) {
        return as_double.value = x, as_double;
    }
    template <class T, class = IfNumber<T>> CUSIM_OPERATION T operator=(T x) {
        return x;
    }
    template <class T, class = std::enable_if_t<!is_number<T>>>
    CUSIM_OPERATION T &&operator=(T &&x) {
        return static_cast<T &&>(x);
    }
};

// The load and the store of `a` are the program's own, so the checker sees them.
#define CUSIM_COMPOUND(sign)                                                                       \
    template <class T, class From, bool H, class = IfNumber<T>>                                    \
    CUSIM_INLINE constexpr T &operator sign##=(T &a, const Float<From, H> &b) {                    \
        return a = Assigned<H>() = a sign b.value, a;                                              \
    }
CUSIM_COMPOUND(+)
CUSIM_COMPOUND(-)
CUSIM_COMPOUND(*)
CUSIM_COMPOUND(/)

// A GPU reads the count as 32 unsigned bits. A count of the width or more shifts every bit out.
template <class T, bool H> struct Shifted {
    static constexpr unsigned bits = 8 * sizeof(T);
    T value;
    CUSIM_OPERATION T operator<<(unsigned count) const {
        if (H && count >= bits && !cusim_in_kernel()) return value << count;
        CUSIM_WARN_IF(count >= bits, cusim_shift_overflow, count, bits);
        return T((std::make_unsigned_t<T>)value << count % bits) & -T(count < bits);
    }
    CUSIM_OPERATION T operator>>(unsigned count) const {
        if (H && count >= bits && !cusim_in_kernel()) return value >> count;
        CUSIM_WARN_IF(count >= bits, cusim_shift_overflow, count, bits);
        if (std::is_signed<T>::value) return value >> (count < bits ? count : bits - 1);
        return value >> count % bits & -T(count < bits);
    }
};

template <bool H> struct Shift {
    unsigned count; // only for <<= and >>=
    CUSIM_OPERATION Shift operator=(unsigned given) const {
        return {given};
    }
};

#define CUSIM_SHIFT(sign)                                                                          \
    template <class T, bool H>                                                                     \
    CUSIM_OPERATION Shifted<decltype(T() sign 1), H> operator sign(T a, Shift<H>) {                \
        return {a};                                                                                \
    }                                                                                              \
    template <class T, bool H> CUSIM_INLINE constexpr T &operator sign##=(T &a, Shift<H> by) {     \
        return a = a sign Shift<H>() sign by.count, a;                                             \
    }
CUSIM_SHIFT(<<)
CUSIM_SHIFT(>>)

} // namespace cusim

#endif
