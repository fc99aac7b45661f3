/* -fsanitize=thread replaces the host's atomics (std::atomic, OpenMP) with calls to these. */
#include <stdbool.h>
#include <stdint.h>

#include "core/support.h"
#include "tools/tool.h"

#define STRICT __ATOMIC_SEQ_CST

// Each also receives a memory order, and ignores it: sequential consistency is always correct.
#define CHANGE(bits, name, builtin)                                                                \
    EXPORTED Bits##bits __tsan_atomic##bits##_##name(Bits##bits *at, Bits##bits value) {           \
        check_host_signal(at, true);                                                               \
        return builtin(at, value, STRICT);                                                         \
    }
#define COMPARE(bits, name)                                                                        \
    EXPORTED int __tsan_atomic##bits##_##name(Bits##bits *at, Bits##bits *old, Bits##bits value) { \
        check_host_compare(at);                                                                    \
        return __atomic_compare_exchange_n(at, old, value, false, STRICT, STRICT);                 \
    }
#define ATOMICS(bits)                                                                              \
    typedef uint##bits##_t Bits##bits;                                                             \
    EXPORTED Bits##bits __tsan_atomic##bits##_load(const Bits##bits *at) {                         \
        check_host_signal(at, false);                                                              \
        return __atomic_load_n(at, STRICT);                                                        \
    }                                                                                              \
    EXPORTED void __tsan_atomic##bits##_store(Bits##bits *at, Bits##bits value) {                  \
        check_host_signal(at, true);                                                               \
        __atomic_store_n(at, value, STRICT);                                                       \
    }                                                                                              \
    EXPORTED Bits##bits __tsan_atomic##bits##_compare_exchange_val(Bits##bits *at, Bits##bits old, \
                                                                   Bits##bits value) {             \
        check_host_compare(at);                                                                    \
        return __sync_val_compare_and_swap(at, old, value);                                        \
    }                                                                                              \
    COMPARE(bits, compare_exchange_strong)                                                         \
    COMPARE(bits, compare_exchange_weak)                                                           \
    CHANGE(bits, exchange, __atomic_exchange_n)                                                    \
    CHANGE(bits, fetch_add, __atomic_fetch_add)                                                    \
    CHANGE(bits, fetch_sub, __atomic_fetch_sub)                                                    \
    CHANGE(bits, fetch_and, __atomic_fetch_and)                                                    \
    CHANGE(bits, fetch_or, __atomic_fetch_or)                                                      \
    CHANGE(bits, fetch_xor, __atomic_fetch_xor)                                                    \
    CHANGE(bits, fetch_nand, __atomic_fetch_nand)
// clang-format on

ATOMICS(8)
ATOMICS(16)
ATOMICS(32)
ATOMICS(64)

EXPORTED void __tsan_atomic_thread_fence(void) {
    __atomic_thread_fence(STRICT);
}

EXPORTED void __tsan_atomic_signal_fence(void) {
    __atomic_signal_fence(STRICT);
}
