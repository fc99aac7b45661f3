/* A copy that a group's threads share, for each of CUDA's forms of memcpy_async. */
#ifndef CUSIM_GROUP_COPY_H
#define CUSIM_GROUP_COPY_H

#include "async.h"
#include "keywords.h"

namespace cuda {

template <size_t Alignment> struct aligned_size_t {
    static constexpr size_t align = Alignment;
    size_t value;
    CUSIM_MEMBER explicit constexpr aligned_size_t(size_t bytes) : value(bytes) {
    }
    CUSIM_MEMBER constexpr operator size_t() const {
        return value;
    }
};

} // namespace cuda

namespace cusim {

// As on a card, it is asynchronous only from global to shared memory, and in aligned pieces.
CUSIM_INLINE void copy_in_group(size_t rank, size_t threads, void *to, const void *from,
                                size_t bytes) {
    size_t bits = (uintptr_t)to | (uintptr_t)from | bytes | 16, each = bits & -bits;
    bool is_async = each >= 4 && cusim_is_shared(to) && !cusim_is_shared(from);
    for (size_t at = rank * each; at < bytes; at += threads * each)
        if (is_async)
            cusim_copy_async((char *)to + at, (const char *)from + at, each, each);
        else
            memcpy((char *)to + at, (const char *)from + at, each);
}

} // namespace cusim

#endif
