/* A copy that a group's threads share. Each call is one group of cp.async. */
#ifndef CUSIM_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H
#define CUSIM_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H

#include "../cooperative_groups.h"

#ifdef CUSIM_SYNC_H
#include "../cusim/group_copy.h"

namespace cooperative_groups {

CUSIM_INLINE void memcpy_async(const thread_group &group, void *to, const void *from,
                               size_t bytes) {
    cusim::copy_in_group(group.rank, group.count, to, from, bytes);
    cusim_commit_copies();
}

template <class T>
CUSIM_INLINE void memcpy_async(const thread_group &group, T *to, size_t to_count, const T *from,
                               size_t from_count) {
    memcpy_async(group, to, from, min(to_count, from_count) * sizeof(T));
}

template <unsigned InFlight> CUSIM_INLINE void wait_prior(const thread_group &group) {
    cusim_wait_for_copies(InFlight);
    group.sync();
}

CUSIM_INLINE void wait(const thread_group &group) {
    wait_prior<0>(group);
}

} // namespace cooperative_groups
#endif

#endif
