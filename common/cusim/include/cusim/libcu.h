/* What the headers of libcu++ share. Most of cuda::std is the host's own library. */
#ifndef CUSIM_LIBCU_H
#define CUSIM_LIBCU_H

#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#include "../cuda_runtime.h"

// clang-format off
namespace cuda {

enum thread_scope { thread_scope_system, thread_scope_device, thread_scope_block, thread_scope_thread = 10 };

namespace std {
using namespace ::std;

// Device code may not call those of the host's library.
template <class T> struct numeric_limits : ::std::numeric_limits<T> {
#define CUSIM_LIMIT(name) CUSIM_BOTH_SIDES static constexpr T name() { return ::std::numeric_limits<T>::name(); }
    CUSIM_LIMIT(min) CUSIM_LIMIT(max) CUSIM_LIMIT(lowest) CUSIM_LIMIT(epsilon)
    CUSIM_LIMIT(infinity) CUSIM_LIMIT(quiet_NaN) CUSIM_LIMIT(denorm_min)
};

} // namespace std
} // namespace cuda
// clang-format on

#endif
