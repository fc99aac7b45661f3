/* Of cuda::ptx, the wrappers for mbarriers and TMA. */
#ifndef CUSIM_LIBCU_PTX_H
#define CUSIM_LIBCU_PTX_H

#include "async.h"
#include "libcu.h"

// clang-format off
namespace cuda {
namespace ptx {

enum semantics { sem_acquire, sem_release, sem_relaxed, sem_acq_rel };
enum scope { scope_cta, scope_cluster };
enum shared_space { space_shared, space_cluster };
enum global_space { space_global };
template <int N> using n32_t = ::std::integral_constant<int, N>;

template <class... Space> CUSIM_INLINE void fence_proxy_async(Space...) {}
CUSIM_INLINE void fence_mbarrier_init(semantics, scope) {}
CUSIM_INLINE bool elect_sync(uint32_t mask) { return __builtin_ctz(__ballot_sync(mask, 1)) == cusim::lane(); }

CUSIM_INLINE void mbarrier_init(uint64_t *barrier, uint32_t count) { cusim_barrier_init(barrier, count); }
CUSIM_INLINE uint64_t mbarrier_arrive(uint64_t *barrier, uint32_t count = 1) { return cusim_barrier_arrive(barrier, count, false); }
CUSIM_INLINE uint64_t mbarrier_arrive(semantics, scope, shared_space, uint64_t *barrier, uint32_t count = 1) { return mbarrier_arrive(barrier, count); }
CUSIM_INLINE void mbarrier_expect_tx(semantics, scope, shared_space, uint64_t *barrier, uint32_t bytes) { cusim_barrier_expect(barrier, bytes); }
CUSIM_INLINE uint64_t mbarrier_arrive_expect_tx(semantics, scope, shared_space, uint64_t *barrier, uint32_t bytes) {
    cusim_barrier_expect(barrier, bytes);
    return mbarrier_arrive(barrier);
}
#define CUSIM_WAIT(name) \
    CUSIM_INLINE bool mbarrier_##name(uint64_t *barrier, uint64_t phase, uint32_t = 0) { return cusim_barrier_test(barrier, phase); } \
    CUSIM_INLINE bool mbarrier_##name(semantics, scope, uint64_t *barrier, uint64_t phase, uint32_t = 0) { return cusim_barrier_test(barrier, phase); }
CUSIM_WAIT(test_wait) CUSIM_WAIT(test_wait_parity) CUSIM_WAIT(try_wait) CUSIM_WAIT(try_wait_parity)

CUSIM_INLINE void cp_async_bulk(shared_space, global_space, void *to, const void *from, uint32_t bytes, uint64_t *barrier) {
    cusim_bulk_copy(to, from, bytes, barrier);
}
CUSIM_INLINE void cp_async_bulk(global_space, shared_space, void *to, const void *from, uint32_t bytes) {
    cusim_bulk_copy(to, from, bytes, nullptr);
}
template <unsigned Rank>
CUSIM_INLINE void cp_async_bulk_tensor(shared_space, global_space, void *to, const void *map, const int32_t (&start)[Rank], uint64_t *barrier) {
    cusim_tensor_copy(to, map, start, Rank, barrier);
}
template <unsigned Rank>
CUSIM_INLINE void cp_async_bulk_tensor(global_space, shared_space, const void *map, const int32_t (&start)[Rank], const void *from) {
    cusim_tensor_copy((void *)from, map, start, Rank, nullptr);
}
CUSIM_INLINE void cp_async_bulk_commit_group() { cusim_commit_stores(); }
template <int InFlight> CUSIM_INLINE void cp_async_bulk_wait_group(n32_t<InFlight>) { cusim_wait_for_stores(InFlight); }
template <int InFlight> CUSIM_INLINE void cp_async_bulk_wait_group_read(n32_t<InFlight>) { cusim_wait_for_stores(InFlight); }

} // namespace ptx
} // namespace cuda
// clang-format on

#endif
