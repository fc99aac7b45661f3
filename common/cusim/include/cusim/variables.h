/*
 * What a variable in device memory becomes. Each is moved to an allocation of its own, so that an
 * index past its end lands in a gap, and the program's name for it becomes a reference:
 *
 *     __device__ int total = 5;    int INITIAL = 5; auto &total = cusim::variable(INITIAL, ...);
 *     __shared__ float tile[16];   typedef float TYPE[16]; auto &tile = cusim::shared<TYPE>(...);
 */
#ifndef CUSIM_VARIABLES_H
#define CUSIM_VARIABLES_H

#include <type_traits>

#include "abi.h"
#include "keywords.h"

namespace cusim {

// The length of the rows of an array with several dimensions, and otherwise 0.
template <class T>
constexpr size_t row_length =
    std::rank<T>::value > 1 ? std::extent<T, unsigned(std::rank<T>::value - 1)>::value : 0;

template <class T, class Element = std::remove_all_extents_t<T>>
constexpr CusimShape shape = {sizeof(T), row_length<T>, sizeof(Element), alignof(Element)};

template <class T>
CUSIM_INLINE T &variable(T &initial, const char *name, CusimMemoryKind kind, bool is_constant) {
    return *(T *)cusim_variable((const void *)__builtin_addressof(initial), &shape<T>, name, kind,
                                is_constant);
}

// The address of `key` tells this variable from all others.
template <class T> CUSIM_INLINE T &shared(const char *key, const char *name) {
    return *(T *)cusim_shared_variable(key, &shape<T>, name);
}

// A kernel starts with `most_threads<first(its __launch_bounds__)>()`, for cusimcc to find.
template <size_t> inline void most_threads() {
}
constexpr size_t first(size_t threads, size_t = 0, size_t = 0) {
    return threads;
}

} // namespace cusim

// clang-format off
CUSIM_INLINE size_t __cvta_generic_to_shared(const volatile void *address) { return cusim_to_shared(address); }
CUSIM_INLINE void *__cvta_shared_to_generic(size_t address) { return cusim_from_shared(address); }
CUSIM_INLINE size_t __cvta_generic_to_global(const volatile void *address) { return (size_t)address; }
CUSIM_INLINE void *__cvta_global_to_generic(size_t address) { return (void *)address; }
CUSIM_INLINE unsigned __isShared(const volatile void *address) { return cusim_is_shared(address); }
// clang-format on

#endif
