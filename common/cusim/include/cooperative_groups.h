/*
 * Cooperative groups. They are made of the plain barriers, shuffles and votes, and
 * are checked alike. Everything is inlined, so that each wait has its place in the user's code.
 */
#ifndef CUSIM_COOPERATIVE_GROUPS_H
#define CUSIM_COOPERATIVE_GROUPS_H

#include "cuda_runtime.h"

#ifdef CUSIM_SYNC_H // a plain C++ file may include this header, and gets nothing

#include <float.h> // programs rely on CUDA's header for these two
#include <limits>

// clang-format off
namespace cooperative_groups {

class thread_group {
  public:
    CUSIM_MEMBER unsigned long long size() const { return count; }
    CUSIM_MEMBER unsigned long long num_threads() const { return count; }
    CUSIM_MEMBER unsigned long long thread_rank() const { return rank; }
    CUSIM_MEMBER void sync() const {
        if (kind == Kind::of_lanes) __syncwarp(mask);
        else if (kind == Kind::of_block) __syncthreads();
        else if (kind == Kind::of_warps) cusim_tile_exchange((unsigned)count, nullptr, 0, 0);
        else cusim_grid_barrier();
    }

    // The rest is not part of CUDA's interface.
    enum class Kind { of_lanes, of_warps, of_block, of_grid } kind;
    unsigned mask; // of a group within a warp
    unsigned long long count, rank;
    unsigned meta_count, meta_rank;

    CUSIM_MEMBER thread_group(Kind its_kind, unsigned long long threads, unsigned long long own)
        : kind(its_kind), mask(0), count(threads), rank(own), meta_count(1), meta_rank(0) {}
    CUSIM_MEMBER thread_group(unsigned lanes, unsigned groups, unsigned own)
        : kind(Kind::of_lanes), mask(lanes), count(__builtin_popcount(lanes)),
          rank(__builtin_popcount(lanes & ((1U << cusim::lane()) - 1))), meta_count(groups), meta_rank(own) {}
};

class thread_block : public thread_group {
  public:
    struct arrival_token {};
    CUSIM_MEMBER thread_block() : thread_group(Kind::of_block, size(), thread_rank()) {}
    CUSIM_INLINE void sync() { __syncthreads(); }
    CUSIM_INLINE arrival_token barrier_arrive() { return {}; }
    CUSIM_INLINE void barrier_wait(arrival_token &&) { __syncthreads(); }
    CUSIM_INLINE unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
    CUSIM_INLINE unsigned num_threads() { return size(); }
    CUSIM_INLINE unsigned thread_rank() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }
    CUSIM_INLINE dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
    CUSIM_INLINE dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
    CUSIM_INLINE dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
    CUSIM_INLINE dim3 group_dim() { return dim_threads(); }
};

class grid_group : public thread_group {
  public:
    CUSIM_MEMBER grid_group() : thread_group(Kind::of_grid, size(), thread_rank()) {}
    CUSIM_INLINE bool is_valid() { return cusim_is_cooperative(); }
    CUSIM_INLINE unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
    CUSIM_INLINE unsigned long long block_rank() { return blockIdx.x + gridDim.x * (blockIdx.y + 1ULL * gridDim.y * blockIdx.z); }
    CUSIM_INLINE unsigned long long size() { return num_blocks() * thread_block::size(); }
    CUSIM_INLINE unsigned long long num_threads() { return size(); }
    CUSIM_INLINE unsigned long long thread_rank() { return block_rank() * thread_block::size() + thread_block::thread_rank(); }
    CUSIM_INLINE dim3 block_index() { return thread_block::group_index(); }
    CUSIM_INLINE dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
    CUSIM_INLINE dim3 group_dim() { return dim_blocks(); }
    CUSIM_INLINE dim3 dim_threads() { return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z); }
    CUSIM_INLINE dim3 thread_index() {
        return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                    blockIdx.z * blockDim.z + threadIdx.z);
    }
};

namespace details {

// The lane of the member with this rank, or 32.
CUSIM_UNCHECKED inline unsigned lane_of(unsigned mask, unsigned rank) {
    if (mask == ~0U) return rank < 32 ? rank : 32;
    for (; rank > 0 && mask; rank--) mask &= mask - 1;
    return mask ? (unsigned)__builtin_ctz(mask) : 32;
}

// Turns a bit for each lane into a bit for each rank.
CUSIM_UNCHECKED inline unsigned by_rank(unsigned mask, unsigned lanes) {
    if (mask == ~0U) return lanes;
    unsigned ranks = 0;
    for (unsigned bit = 1; mask; mask &= mask - 1, bit <<= 1) ranks |= lanes & mask & -mask ? bit : 0;
    return ranks;
}

// A part of a block, whose threads can pass values to each other.
class part : public thread_group {
  public:
    using thread_group::thread_group;
    CUSIM_MEMBER unsigned meta_group_size() const { return meta_count; }
    CUSIM_MEMBER unsigned meta_group_rank() const { return meta_rank; }
    template <class T> CUSIM_MEMBER T shfl(T value, int source) const {
        static_assert(std::is_trivially_copyable<T>::value, "a shuffle moves a value as plain bytes");
        unsigned from = (unsigned)source % (unsigned)count;
        if (kind == Kind::of_warps) return cusim_tile_exchange((unsigned)count, &value, sizeof value, from), value;
        using Word = std::conditional_t<std::is_arithmetic<T>::value, T, unsigned>;
        Word words[(sizeof(T) + sizeof(Word) - 1) / sizeof(Word)] = {};
        __builtin_memcpy(words, &value, sizeof value);
        for (Word &word : words) word = __shfl_sync(mask, word, (int)lane_of(mask, from));
        __builtin_memcpy((void *)&value, words, sizeof value);
        return value;
    }
    // A thread whose source lies outside the group keeps its value.
    template <class T> CUSIM_MEMBER T from_rank(T value, unsigned long long source) const {
        return shfl(value, (int)(source < count ? source : rank));
    }
};

class lanes : public part {
  public:
    using part::part;
    template <class T> CUSIM_MEMBER T shfl_up(T value, unsigned delta) const { return from_rank(value, rank - delta); }
    template <class T> CUSIM_MEMBER T shfl_down(T value, unsigned delta) const { return from_rank(value, rank + delta); }
    template <class T> CUSIM_MEMBER T shfl_xor(T value, unsigned flip) const { return from_rank(value, rank ^ flip); }
    CUSIM_MEMBER int any(int vote) const { return __any_sync(mask, vote); }
    CUSIM_MEMBER int all(int vote) const { return __all_sync(mask, vote); }
    CUSIM_MEMBER unsigned ballot(int vote) const { return by_rank(mask, __ballot_sync(mask, vote)); }
    template <class T> CUSIM_MEMBER unsigned match_any(T value) const { return by_rank(mask, __match_any_sync(mask, value)); }
    template <class T> CUSIM_MEMBER unsigned match_all(T value, int &same) const {
        return by_rank(mask, __match_all_sync(mask, value, &same));
    }
};

class warps : public part {
  public:
    using part::part;
    CUSIM_MEMBER int any(int vote) const {
        vote = __any_sync(~0U, vote);
        for (unsigned flip = 32; flip < count; flip *= 2) vote |= from_rank(vote, rank ^ flip);
        return vote;
    }
    CUSIM_MEMBER int all(int vote) const { return !any(!vote); }
};

} // namespace details

class coalesced_group : public details::lanes {
  public:
    using lanes::lanes;
    CUSIM_MEMBER unsigned size() const { return (unsigned)count; }
    CUSIM_MEMBER unsigned num_threads() const { return size(); }
    CUSIM_MEMBER unsigned thread_rank() const { return (unsigned)rank; }
};

template <unsigned Size, class Parent = void> class thread_block_tile : public thread_block_tile<Size> {
  public:
    using thread_block_tile<Size>::thread_block_tile;
};

template <unsigned Size>
class thread_block_tile<Size, void> : public std::conditional_t<Size <= 32, details::lanes, details::warps> {
    static_assert(Size > 0 && Size <= 1024 && (Size & (Size - 1)) == 0, "a tile's size is a power of two");
    using Base = std::conditional_t<Size <= 32, details::lanes, details::warps>;

  public:
    CUSIM_MEMBER thread_block_tile(unsigned tiles, unsigned own)
        : Base(Size <= 32 ? thread_group::Kind::of_lanes : thread_group::Kind::of_warps, Size, thread_rank()) {
        this->mask = Size >= 32 ? ~0U : ((1U << Size % 32) - 1) << (cusim::lane() & -Size);
        this->meta_count = tiles;
        this->meta_rank = own;
    }
    static constexpr unsigned size() { return Size; }
    static constexpr unsigned num_threads() { return Size; }
    CUSIM_INLINE unsigned thread_rank() { return thread_block::thread_rank() % Size; }
};

// Older cards need this for tiles of several warps.
template <unsigned MostThreads = 1024> struct block_tile_memory {};

CUSIM_INLINE grid_group this_grid() { return {}; }
CUSIM_INLINE thread_block this_thread_block() { return {}; }
template <unsigned MostThreads> CUSIM_INLINE thread_block this_thread_block(block_tile_memory<MostThreads> &) { return {}; }
CUSIM_INLINE thread_block_tile<1> this_thread() { return {1, 0}; }
CUSIM_INLINE coalesced_group coalesced_threads() { return {__activemask(), 1U, 0U}; }

template <unsigned Size, class Parent> CUSIM_INLINE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
    return {(unsigned)(parent.size() + Size - 1) / Size, (unsigned)parent.thread_rank() / Size};
}

CUSIM_INLINE coalesced_group tiled_partition(const thread_group &parent, unsigned size) {
    if (size == 0 || size > 32 || (size & (size - 1)) != 0) __trap();
    unsigned count = (unsigned)parent.count, rank = (unsigned)parent.rank, first = rank & -size;
    unsigned members = parent.kind == thread_group::Kind::of_lanes ? parent.mask : ~0U;
    unsigned long long from = 1ULL << details::lane_of(members, first % 32),
                       end = 1ULL << details::lane_of(members, first % 32 + min(size, count - first));
    return {members & (unsigned)(end - from), (count + size - 1) / size, rank / size};
}

// The new groups are numbered by their first lanes.
template <class Label> CUSIM_INLINE coalesced_group labeled_partition(const details::lanes &parent, Label label) {
    unsigned same = __match_any_sync(parent.mask, label), first = same & -same;
    unsigned firsts = __ballot_sync(parent.mask, first >> cusim::lane() & 1);
    return {same, (unsigned)__popc(firsts), (unsigned)__popc(firsts & (first - 1))};
}
CUSIM_INLINE coalesced_group binary_partition(const details::lanes &parent, bool side) {
    unsigned same = __match_any_sync(parent.mask, (int)side);
    return same == parent.mask ? coalesced_group(same, 1U, 0U) : coalesced_group(same, 2U, side);
}
CUSIM_INLINE coalesced_group labeled_partition(const details::lanes &parent, bool side) { return binary_partition(parent, side); }

template <class Group> CUSIM_INLINE void sync(const Group &group) { group.sync(); }
template <class Group> CUSIM_INLINE auto thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> CUSIM_INLINE auto group_size(const Group &group) { return group.size(); }

template <class Function, class... T>
CUSIM_INLINE void invoke_one(const thread_group &group, Function &&function, T &&...arguments) {
    if (group.rank == 0) function(static_cast<T &&>(arguments)...);
}
template <class Function, class... T>
CUSIM_INLINE auto invoke_one_broadcast(const details::part &group, Function &&function, T &&...arguments) {
    std::decay_t<decltype(function(static_cast<T &&>(arguments)...))> result{};
    if (group.rank == 0) result = function(static_cast<T &&>(arguments)...);
    return group.shfl(result, 0);
}

#define CUSIM_FUNCTOR(name, result) \
    template <class T> struct name { CUSIM_MEMBER T operator()(T x, T y) const { return result; } };
CUSIM_FUNCTOR(plus, x + y)
CUSIM_FUNCTOR(less, y < x ? y : x)
CUSIM_FUNCTOR(greater, x < y ? y : x)
CUSIM_FUNCTOR(bit_and, x & y)
CUSIM_FUNCTOR(bit_or, x | y)
CUSIM_FUNCTOR(bit_xor, x ^ y)

} // namespace cooperative_groups
// clang-format on

#endif
#endif
