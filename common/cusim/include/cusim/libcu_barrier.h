/* cuda::barrier, with the copies that complete on one. A block's barrier is an mbarrier. */
#ifndef CUSIM_LIBCU_BARRIER_H
#define CUSIM_LIBCU_BARRIER_H

#include "../cuda.h"
#include "group_copy.h"
#include "libcu_atomic.h"

// clang-format off
namespace cuda {

// A barrier for several blocks counts all its arrivals, and `expected` of them make a phase.
template <thread_scope Scope> class barrier {
    atomic<unsigned long long, Scope> arrivals;
    unsigned long long expected;

  public:
    using arrival_token = uint64_t;
    barrier() = default;
    CUSIM_MEMBER barrier(ptrdiff_t count) : arrivals(0), expected(count) {}
    friend CUSIM_MEMBER void init(barrier *self, ptrdiff_t count) { new (self) barrier(count); }
    CUSIM_MEMBER arrival_token arrive(ptrdiff_t count = 1) { return arrivals.fetch_add(count) / expected; }
    CUSIM_MEMBER void wait(arrival_token phase) const { while (arrivals.load() / expected == phase) {} }
    CUSIM_MEMBER void arrive_and_wait() { wait(arrive()); }
};

template <> class barrier<thread_scope_block> {
    uint64_t state;

  public:
    using arrival_token = uint64_t;
    barrier() = default;
    CUSIM_MEMBER barrier(ptrdiff_t count) { cusim_barrier_init(this, (unsigned)count); }
    friend CUSIM_MEMBER void init(barrier *self, ptrdiff_t count) { cusim_barrier_init(self, (unsigned)count); }
    CUSIM_MEMBER arrival_token arrive(ptrdiff_t count = 1) { return cusim_barrier_arrive(this, (unsigned)count, false); }
    CUSIM_MEMBER void arrive_and_drop() { cusim_barrier_arrive(this, 1, true); }
    CUSIM_MEMBER void wait(arrival_token phase) const { while (!cusim_barrier_test((void *)this, phase)) {} }
    CUSIM_MEMBER void wait_parity(bool parity) const { wait(parity); }
    CUSIM_MEMBER void arrive_and_wait() { wait(arrive()); }
};

using block_barrier = barrier<thread_scope_block>;
enum class async_contract_fulfillment { none, async };

template <class Group>
CUSIM_INLINE async_contract_fulfillment memcpy_async(const Group &group, void *to, const void *from, size_t bytes, block_barrier &done) {
    cusim::copy_in_group(group.thread_rank(), group.size(), to, from, bytes);
    cusim_arrive_after_copies(&done);
    return async_contract_fulfillment::async;
}
CUSIM_INLINE async_contract_fulfillment memcpy_async(void *to, const void *from, size_t bytes, block_barrier &done) {
    cusim::copy_in_group(0, 1, to, from, bytes);
    cusim_arrive_after_copies(&done);
    return async_contract_fulfillment::async;
}

namespace device {

CUSIM_INLINE uint64_t *barrier_native_handle(block_barrier &self) { return (uint64_t *)&self; }
CUSIM_INLINE void barrier_expect_tx(block_barrier &self, ptrdiff_t bytes) { cusim_barrier_expect(&self, (unsigned)bytes); }
CUSIM_INLINE uint64_t barrier_arrive_tx(block_barrier &self, ptrdiff_t count, ptrdiff_t bytes) {
    barrier_expect_tx(self, bytes);
    return self.arrive(count);
}
CUSIM_INLINE async_contract_fulfillment memcpy_async_tx(void *to, const void *from, size_t bytes, block_barrier &done) {
    cusim_bulk_copy(to, from, bytes, &done);
    return async_contract_fulfillment::async;
}

namespace experimental {

CUSIM_INLINE void fence_proxy_async_shared_cta() {}
CUSIM_INLINE void cp_async_bulk_commit_group() { cusim_commit_stores(); }
template <int InFlight> CUSIM_INLINE void cp_async_bulk_wait_group_read() { cusim_wait_for_stores(InFlight); }
CUSIM_INLINE void cp_async_bulk_global_to_shared(void *to, const void *from, uint32_t bytes, block_barrier &done) {
    cusim_bulk_copy(to, from, bytes, &done);
}
CUSIM_INLINE void cp_async_bulk_shared_to_global(void *to, const void *from, uint32_t bytes) {
    cusim_bulk_copy(to, from, bytes, nullptr);
}

#define CUSIM_LIST(...) __VA_ARGS__
#define CUSIM_TENSOR_COPIES(rank, parameters, ...) \
    CUSIM_INLINE void cp_async_bulk_tensor_##rank##d_global_to_shared(void *to, const CUtensorMap *map, CUSIM_LIST parameters, block_barrier &done) { \
        int start[] = {__VA_ARGS__}; \
        cusim_tensor_copy(to, map, start, rank, &done); \
    } \
    CUSIM_INLINE void cp_async_bulk_tensor_##rank##d_shared_to_global(const CUtensorMap *map, CUSIM_LIST parameters, const void *from) { \
        int start[] = {__VA_ARGS__}; \
        cusim_tensor_copy((void *)from, map, start, rank, nullptr); \
    }
CUSIM_TENSOR_COPIES(1, (int x), x)
CUSIM_TENSOR_COPIES(2, (int x, int y), x, y)
CUSIM_TENSOR_COPIES(3, (int x, int y, int z), x, y, z)
CUSIM_TENSOR_COPIES(4, (int x, int y, int z, int w), x, y, z, w)
CUSIM_TENSOR_COPIES(5, (int x, int y, int z, int w, int v), x, y, z, w, v)

} // namespace experimental
} // namespace device
} // namespace cuda
// clang-format on

#endif
