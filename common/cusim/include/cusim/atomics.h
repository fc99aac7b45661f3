/* Atomic functions. They are templates, so a program may define its own for double. */
#ifndef CUSIM_ATOMICS_H
#define CUSIM_ATOMICS_H

#include <type_traits>

#include "abi.h"
#include "keywords.h"

namespace cusim {

// Keeps a parameter out of template deduction, so that atomicAdd(&a_float, 1) converts the 1.
template <class T> struct Same { using Type = T; };

// The types that an atomic function exists for.
template <class... Each> struct Types { template <class T> static constexpr bool has = false; };
template <class First, class... Rest> struct Types<First, Rest...> {
    template <class T>
    static constexpr bool has = std::is_same<T, First>::value || Types<Rest...>::template has<T>;
};

using Addable = Types<int, unsigned, unsigned long long, float, double>;
using Subtractable = Types<int, unsigned>;
using Wrapping = Types<unsigned>;
using Integers = Types<int, unsigned, long long, unsigned long long>;
using Exchangeable = Types<int, unsigned, unsigned long long, float>;
using Comparable = Types<int, unsigned, unsigned long long, unsigned short>;

template <class T, class Change> CUSIM_UNCHECKED inline T update(T *address, Change change) {
    T old, changed;
    __atomic_load(address, &old, __ATOMIC_RELAXED);
    do
        changed = change(old);
    while (!__atomic_compare_exchange(address, &old, &changed, true, __ATOMIC_SEQ_CST,
                                      __ATOMIC_RELAXED));
    return old;
}

} // namespace cusim

// Starts the definition of `name` for `types`. For the rest it is only declared, and cusimcc
// refuses the call. The `...` lets any overload of the program's own come first.
#define CUSIM_ATOMIC_FOR(types, name)                                                              \
    template <class T, class Has = cusim::types, class = std::enable_if_t<!Has::template has<T>>>  \
    T name(T *, ...);                                                                              \
    template <class T> CUSIM_INLINE std::enable_if_t<cusim::types::has<T>, T> name

#define CUSIM_ATOMIC_AS(name, types, kind, result)                                                 \
    CUSIM_ATOMIC_FOR(types, name)(T * address, typename cusim::Same<T>::Type value) {              \
        if (kind == CUSIM_ATOMIC_SWAPS || value == T(0) || value == T(-1)) /* it may only read */  \
            cusim_poll(address, sizeof(T));                                                        \
        cusim_atomic(address, sizeof(T), kind);                                                    \
        return cusim::update(address,                                                              \
                             [=](T old) CUSIM_UNCHECKED { return (void)old, T(result); });         \
    }
#define CUSIM_ATOMIC(name, types, kind, result)                                                    \
    CUSIM_ATOMIC_AS(name, types, kind, result)                                                     \
    CUSIM_ATOMIC_AS(name##_block, types, kind, result)                                             \
    CUSIM_ATOMIC_AS(name##_system, types, kind, result)

CUSIM_ATOMIC(atomicAdd, Addable, CUSIM_ATOMIC_COUNTS, old + value)
CUSIM_ATOMIC(atomicSub, Subtractable, CUSIM_ATOMIC_COUNTS, old - value)
CUSIM_ATOMIC(atomicInc, Wrapping, CUSIM_ATOMIC_COUNTS, old >= value ? 0 : old + 1)
CUSIM_ATOMIC(atomicDec, Wrapping, CUSIM_ATOMIC_COUNTS, old == 0 || old > value ? value : old - 1)
CUSIM_ATOMIC(atomicXor, Integers, CUSIM_ATOMIC_COUNTS, old ^ value)
CUSIM_ATOMIC(atomicMin, Integers, CUSIM_ATOMIC_SETTLES, value < old ? value : old)
CUSIM_ATOMIC(atomicMax, Integers, CUSIM_ATOMIC_SETTLES, value > old ? value : old)
CUSIM_ATOMIC(atomicAnd, Integers, CUSIM_ATOMIC_SETTLES, (old & value))
CUSIM_ATOMIC(atomicOr, Integers, CUSIM_ATOMIC_SETTLES, old | value)
CUSIM_ATOMIC(atomicExch, Exchangeable, CUSIM_ATOMIC_SWAPS, value)

#define CUSIM_ATOMIC_CAS(name)                                                                     \
    CUSIM_ATOMIC_FOR(Comparable, name)                                                             \
    (T * address, typename cusim::Same<T>::Type expected, typename cusim::Same<T>::Type value) {   \
        cusim_poll(address, sizeof(T));                                                            \
        cusim_atomic(address, sizeof(T), CUSIM_ATOMIC_SWAPS);                                      \
        return cusim::update(                                                                      \
            address, [=](T old) CUSIM_UNCHECKED { return old == expected ? value : old; });        \
    }

CUSIM_ATOMIC_CAS(atomicCAS)
CUSIM_ATOMIC_CAS(atomicCAS_block)
CUSIM_ATOMIC_CAS(atomicCAS_system)

// Each element of a vector is updated by itself. Before sm_90, a program may define its own.
#if defined(__CUSIM_CAPABILITY__) && __CUSIM_CAPABILITY__ >= 90
CUSIM_INLINE float2 atomicAdd(float2 *address, float2 value) {
    return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y)};
}
CUSIM_INLINE float4 atomicAdd(float4 *address, float4 value) {
    return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y),
            atomicAdd(&address->z, value.z), atomicAdd(&address->w, value.w)};
}
#endif

#endif
