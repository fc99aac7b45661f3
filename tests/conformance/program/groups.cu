// Cooperative groups, in a block of 128 threads. The answers of its last 64 are shown.
#include "../conformance.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

// `t` is the thread's number. `thirds` are the lanes of a warp with the same t % 3.
#define GROUP_QUESTIONS(ASK)                                                                       \
    ASK(block.thread_rank() + 1000 * block.size())                                                 \
    ASK(cg::this_grid().thread_rank() + 1000 * cg::this_grid().size())                             \
    ASK(eight.thread_rank() + 10 * eight.meta_group_rank() + 100 * eight.meta_group_size())        \
    ASK(wide.thread_rank() + 100 * wide.meta_group_rank())                                         \
    ASK(cg::tiled_partition(block, 4).thread_rank())                                               \
    ASK(eight.shfl(t, 11))                                                                         \
    ASK(eight.shfl_up(t, 3))                                                                       \
    ASK(eight.shfl_down(make_int3(0, 1, t), 3).z)                                                  \
    ASK(eight.shfl_xor(t, 5))                                                                      \
    ASK(eight.ballot(t % 5 == 0))                                                                  \
    ASK(eight.any(t == 70) + 2 * eight.all(t != 90))                                               \
    ASK(eight.match_any(t / 3))                                                                    \
    ASK(eight.match_all(t / 12, same))                                                             \
    ASK(wide.shfl(t, 40))                                                                          \
    ASK(wide.any(t == 70) + 2 * wide.all(t != 9))                                                  \
    ASK(thirds.thread_rank() + 100 * thirds.size() + 10000 * thirds.meta_group_rank())             \
    ASK(thirds.shfl(t, 2))                                                                         \
    ASK(thirds.shfl_up(t, 2))                                                                      \
    ASK(thirds.shfl_down(t, 2))                                                                    \
    ASK(thirds.ballot(t % 2))                                                                      \
    ASK(cg::tiled_partition(thirds, 4).size())                                                     \
    ASK(cg::binary_partition(warp, t % 4 == 0).meta_group_rank())                                  \
    ASK(__float_as_int(cg::reduce(warp, 1.0F / (float)(t + 1), cg::plus<float>())))                \
    ASK(cg::reduce(eight, t ^ 5, cg::less<int>()))                                                 \
    ASK(cg::reduce(thirds, t, cg::greater<int>()))                                                 \
    ASK(cg::reduce(wide, t, cg::plus<int>()))                                                      \
    ASK(cg::reduce(eight, t, cg::bit_and<int>()) + 1000 * cg::reduce(eight, t, cg::bit_or<int>())) \
    ASK(cg::inclusive_scan(eight, t, cg::bit_xor<int>()))                                          \
    ASK(cg::exclusive_scan(thirds, t))                                                             \
    ASK(cg::exclusive_scan(wide, t))                                                               \
    ASK(cg::invoke_one_broadcast(eight, [=] { return t / 8; }))

#define ANSWER(expression) *(out += 128) = (int)(expression);
#define QUOTE(expression) #expression,

static const char *const questions[] = {GROUP_QUESTIONS(QUOTE)};

static __global__ void answer_all(int *answers) {
    __shared__ cg::block_tile_memory<128> scratch;
    cg::thread_block block = cg::this_thread_block(scratch);
    auto wide = cg::tiled_partition<64>(block);
    auto warp = cg::tiled_partition<32>(block);
    auto eight = cg::tiled_partition<8>(warp);
    int t = (int)block.thread_rank(), same = 0;
    cg::coalesced_group thirds = cg::labeled_partition(warp, t % 3);
    int *out = answers + t;
    GROUP_QUESTIONS(ANSWER)
}

void ask_groups(void) {
    const size_t count = sizeof questions / sizeof questions[0];
    int *d_answers = device_zeros(128 * (count + 1));
    answer_all<<<1, dim3(16, 8)>>>(d_answers);
    for (size_t i = 0; i < count; i++)
        show_device_ints(questions[i], d_answers + 128 * (i + 1) + 64, 64);
    MUST(cudaFree(d_answers));
}
