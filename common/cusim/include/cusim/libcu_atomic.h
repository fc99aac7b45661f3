/* cuda::atomic and cuda::atomic_ref. A release is a fence, followed by an atomic. */
#ifndef CUSIM_LIBCU_ATOMIC_H
#define CUSIM_LIBCU_ATOMIC_H

#include "atomics.h"
#include "libcu.h"

// clang-format off
namespace cuda {
namespace std {
enum memory_order { memory_order_relaxed, memory_order_consume, memory_order_acquire,
                    memory_order_release, memory_order_acq_rel, memory_order_seq_cst };
}
using std::memory_order;
using std::memory_order_relaxed;
using std::memory_order_consume;
using std::memory_order_acquire;
using std::memory_order_release;
using std::memory_order_acq_rel;
using std::memory_order_seq_cst;

CUSIM_INLINE void atomic_thread_fence(memory_order order, thread_scope scope = thread_scope_system) {
    if (order != memory_order_relaxed) cusim_fence(scope >= thread_scope_block);
}

#define CUSIM_ORDER memory_order order = memory_order_seq_cst
#define CUSIM_FETCH(name, kind, result) \
    CUSIM_MEMBER T name(Operand value, CUSIM_ORDER) const { \
        return change(CUSIM_ATOMIC_##kind, order, [=](T old) CUSIM_UNCHECKED { return T(result); }); \
    }
#define CUSIM_ASSIGNMENT(sign, name) \
    CUSIM_MEMBER T operator sign##=(Operand value) const { return T(name(value) sign value); }

// `Self` has the function address().
template <class Self, class T, thread_scope Scope> class atomic_operations {
    using Operand = ::std::conditional_t<::std::is_pointer<T>::value, ptrdiff_t, T>;

    template <class Change> CUSIM_MEMBER T change(CusimAtomicKind kind, memory_order order, Change how) const {
        T *address = static_cast<const Self *>(this)->address();
        if (kind != CUSIM_ATOMIC_COUNTS) cusim_poll(address, sizeof(T));
        if (order >= memory_order_release) atomic_thread_fence(order, Scope);
        cusim_atomic(address, sizeof(T), kind);
        return cusim::update(address, how);
    }

  public:
    using value_type = T;
    static constexpr bool is_always_lock_free = true;
    CUSIM_MEMBER bool is_lock_free() const { return true; }

    CUSIM_MEMBER T load(memory_order = memory_order_seq_cst) const {
        return change(CUSIM_ATOMIC_SETTLES, memory_order_relaxed, [](T old) CUSIM_UNCHECKED { return old; });
    }
    CUSIM_MEMBER T exchange(T value, CUSIM_ORDER) const {
        return change(CUSIM_ATOMIC_SWAPS, order, [=](T) CUSIM_UNCHECKED { return value; });
    }
    CUSIM_MEMBER void store(T value, CUSIM_ORDER) const { exchange(value, order); }
    CUSIM_MEMBER bool compare_exchange_strong(T &expected, T value, CUSIM_ORDER, memory_order = memory_order_seq_cst) const {
        T guess = expected, found = change(CUSIM_ATOMIC_SWAPS, order, [=](T old) CUSIM_UNCHECKED {
            return __builtin_memcmp(&old, &guess, sizeof old) == 0 ? value : old;
        });
        expected = found;
        return __builtin_memcmp(&found, &guess, sizeof found) == 0;
    }
    CUSIM_MEMBER bool compare_exchange_weak(T &expected, T value, CUSIM_ORDER, memory_order = memory_order_seq_cst) const {
        return compare_exchange_strong(expected, value, order);
    }
    CUSIM_MEMBER void wait(T old, memory_order = memory_order_seq_cst) const { while (load() == old) {} }
    CUSIM_MEMBER void notify_one() const {}
    CUSIM_MEMBER void notify_all() const {}

    CUSIM_FETCH(fetch_add, COUNTS, old + value)
    CUSIM_FETCH(fetch_sub, COUNTS, old - value)
    CUSIM_FETCH(fetch_xor, COUNTS, old ^ value)
    CUSIM_FETCH(fetch_and, SETTLES, old & value)
    CUSIM_FETCH(fetch_or, SETTLES, old | value)
    CUSIM_FETCH(fetch_min, SETTLES, value < old ? value : old)
    CUSIM_FETCH(fetch_max, SETTLES, value > old ? value : old)
    CUSIM_ASSIGNMENT(+, fetch_add) CUSIM_ASSIGNMENT(-, fetch_sub)
    CUSIM_ASSIGNMENT(&, fetch_and) CUSIM_ASSIGNMENT(|, fetch_or) CUSIM_ASSIGNMENT(^, fetch_xor)
    CUSIM_MEMBER operator T() const { return load(); }
    CUSIM_MEMBER T operator++() const { return *this += 1; }
    CUSIM_MEMBER T operator--() const { return *this -= 1; }
    CUSIM_MEMBER T operator++(int) const { return fetch_add(1); }
    CUSIM_MEMBER T operator--(int) const { return fetch_sub(1); }
};

template <class T, thread_scope Scope = thread_scope_system>
class atomic_ref : public atomic_operations<atomic_ref<T, Scope>, T, Scope> {
    T *target;

  public:
    CUSIM_MEMBER explicit atomic_ref(T &object) : target(__builtin_addressof(object)) {}
    CUSIM_MEMBER T *address() const { return target; }
    CUSIM_MEMBER T operator=(T value) const { return this->store(value), value; }
};

template <class T, thread_scope Scope = thread_scope_system>
class atomic : public atomic_operations<atomic<T, Scope>, T, Scope> {
    mutable T object;

  public:
    atomic() = default;
    CUSIM_MEMBER constexpr atomic(T value) : object(value) {}
    atomic(const atomic &) = delete;
    CUSIM_MEMBER T *address() const { return &object; }
    CUSIM_MEMBER T operator=(T value) { return this->store(value), value; }
};

namespace std {
template <class T> using atomic = cuda::atomic<T>;
template <class T> using atomic_ref = cuda::atomic_ref<T>;
using cuda::atomic_thread_fence;
} // namespace std
} // namespace cuda
// clang-format on

#endif
