/* Inclusive and exclusive scans over the threads of a group. */
#ifndef CUSIM_COOPERATIVE_GROUPS_SCAN_H
#define CUSIM_COOPERATIVE_GROUPS_SCAN_H

#include "../cooperative_groups.h"

#ifdef CUSIM_SYNC_H
namespace cooperative_groups {

template <class T, class Combine = plus<T>>
CUSIM_INLINE T inclusive_scan(const details::part &group, T value, Combine combine = {}) {
    for (unsigned distance = 1; distance < group.count; distance *= 2) {
        T earlier = group.from_rank(value, group.rank - distance);
        if (distance <= group.rank) value = combine(value, earlier);
    }
    return value;
}

template <class T, class Combine = plus<T>>
CUSIM_INLINE T exclusive_scan(const details::part &group, T value, Combine combine = {}) {
    value = group.from_rank(inclusive_scan(group, value, combine), group.rank - 1);
    return group.rank == 0 ? T{} : value;
}

} // namespace cooperative_groups
#endif

#endif
