/* Barriers, fences, clocks, and what the lanes of a warp do together. */
#ifndef CUSIM_SYNC_H
#define CUSIM_SYNC_H

#include <type_traits>

#include "abi.h"
#include "keywords.h"

#ifndef __CUDA__ // clang has its own
CUSIM_INLINE void __syncthreads() {
    cusim_plain_barrier();
}
#endif
CUSIM_INLINE int __syncthreads_count(int vote) {
    return (int)cusim_barrier(vote);
}
CUSIM_INLINE int __syncthreads_or(int vote) {
    return cusim_barrier(vote) != 0;
}
CUSIM_INLINE int __syncthreads_and(int vote) {
    return cusim_barrier(!vote) == 0;
}

CUSIM_INLINE void __threadfence() {
    cusim_fence(false);
}
CUSIM_INLINE void __threadfence_block() {
    cusim_fence(true);
}
CUSIM_INLINE void __threadfence_system() {
    cusim_fence(false);
}
CUSIM_INLINE void __nanosleep(unsigned) {
    cusim_yield();
}
CUSIM_INLINE void cudaGridDependencySynchronize() {
    cusim_grid_dependency(true);
}
CUSIM_INLINE void cudaTriggerProgrammaticLaunchCompletion() {
    cusim_grid_dependency(false);
}
CUSIM_INLINE long long clock64() {
    return cusim_clock();
}
CUSIM_INLINE void __trap() {
    cusim_trap();
}

CUSIM_INLINE unsigned __ballot_sync(unsigned mask, int vote) {
    return (unsigned)cusim_warp(CUSIM_BALLOT, mask, vote != 0, 0);
}
CUSIM_INLINE int __any_sync(unsigned mask, int vote) {
    return __ballot_sync(mask, vote) != 0;
}
CUSIM_INLINE int __all_sync(unsigned mask, int vote) {
    return __ballot_sync(mask, !vote) == 0;
}
CUSIM_INLINE void __syncwarp(unsigned mask = 0xffffffff) {
    cusim_warp(CUSIM_MEET, mask, 0, 0);
}
CUSIM_INLINE unsigned __activemask() {
    return cusim_active_lanes();
}

namespace cusim {

// The rewriter declares one before a loop or a kernel's body. Its destructor ends the scope.
struct Scope {
    CUSIM_MEMBER Scope() {
        cusim_enter_scope();
    }
    CUSIM_MEMBER ~Scope() {
        cusim_leave_scope();
    }
    CUSIM_MEMBER explicit operator bool() const {
        return false;
    }
};

CUSIM_INLINE int lane() {
    return (int)((threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) % 32);
}

// A shuffle moves a number, or two halves.
template <class T> constexpr bool is_shuffled = std::is_arithmetic<T>::value || sizeof(T) <= 4;
template <class T> using IfShuffled = std::enable_if_t<is_shuffled<T>>;

template <class T> union Word {
    uint64_t bits;
    T value;
};

template <class T> CUSIM_INLINE T shuffle(unsigned mask, T value, int source) {
    Word<T> word = {0};
    word.value = value;
    word.bits = cusim_warp(CUSIM_SHUFFLE, mask, word.bits, (unsigned)source);
    return word.value;
}

} // namespace cusim

// `width` cuts the warp into groups. A lane whose source lies outside its group keeps its value.
template <class T, class = cusim::IfShuffled<T>>
CUSIM_INLINE T __shfl_sync(unsigned mask, T value, int source, int width = 32) {
    return cusim::shuffle(mask, value, (cusim::lane() & -width) + (source & (width - 1)));
}
template <class T, class = cusim::IfShuffled<T>>
CUSIM_INLINE T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = 32) {
    int lane = cusim::lane(), source = lane - (int)(delta % 32);
    return cusim::shuffle(mask, value, source < (lane & -width) ? lane : source);
}
template <class T, class = cusim::IfShuffled<T>>
CUSIM_INLINE T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = 32) {
    int lane = cusim::lane(), source = lane + (int)(delta % 32);
    return cusim::shuffle(mask, value, source >= (lane & -width) + width ? lane : source);
}
template <class T, class = cusim::IfShuffled<T>>
CUSIM_INLINE T __shfl_xor_sync(unsigned mask, T value, int flip, int width = 32) {
    int lane = cusim::lane(), source = lane ^ (flip & 31);
    return cusim::shuffle(mask, value, source >= (lane & -width) + width ? lane : source);
}
// For other types they are only declared, and cusimcc refuses the call.
#define CUSIM_NO_SHUFFLE(name)                                                                     \
    template <class T, class = std::enable_if_t<!cusim::is_shuffled<T>>> T name(unsigned, T, ...);
CUSIM_NO_SHUFFLE(__shfl_sync)
CUSIM_NO_SHUFFLE(__shfl_up_sync)
CUSIM_NO_SHUFFLE(__shfl_down_sync)
CUSIM_NO_SHUFFLE(__shfl_xor_sync)

template <class T> CUSIM_INLINE unsigned __match_any_sync(unsigned mask, T value) {
    cusim::Word<T> word = {0};
    word.value = value;
    return (unsigned)cusim_warp(CUSIM_MATCH, mask, word.bits, 0);
}
template <class T> CUSIM_INLINE unsigned __match_all_sync(unsigned mask, T value, int *same) {
    *same = __match_any_sync(mask, value) == __ballot_sync(mask, 1);
    return *same ? mask : 0;
}

#define CUSIM_WARP_REDUCTION(name, combined)                                                       \
    template <class T> CUSIM_INLINE T name(unsigned mask, T value) {                               \
        unsigned lanes = __ballot_sync(mask, 1);                                                   \
        T x = cusim::shuffle(mask, value, __builtin_ctz(lanes));                                   \
        while ((lanes &= lanes - 1) != 0) {                                                        \
            T y = cusim::shuffle(mask, value, __builtin_ctz(lanes));                               \
            x = (combined);                                                                        \
        }                                                                                          \
        return x;                                                                                  \
    }

CUSIM_WARP_REDUCTION(__reduce_add_sync, x + y)
CUSIM_WARP_REDUCTION(__reduce_min_sync, y < x ? y : x)
CUSIM_WARP_REDUCTION(__reduce_max_sync, y > x ? y : x)
CUSIM_WARP_REDUCTION(__reduce_and_sync, (x & y))
CUSIM_WARP_REDUCTION(__reduce_or_sync, x | y)
CUSIM_WARP_REDUCTION(__reduce_xor_sync, x ^ y)

#endif
