// Shuffles and votes, in a block of two warps that is laid out in two dimensions.
#include "../conformance.h"

static const unsigned all_lanes = 0xffffffffU;

// Asks one question of all 64 threads. `t` is the thread's number in the block.
#define WARP_QUESTIONS(ASK)                                                                        \
    ASK(__shfl_sync(all_lanes, t, 5))                                                              \
    ASK(__shfl_sync(all_lanes, t, t + 33))                                                         \
    ASK(__shfl_sync(all_lanes, t, 11, 8))                                                          \
    ASK(__shfl_up_sync(all_lanes, t, 3))                                                           \
    ASK(__shfl_up_sync(all_lanes, t, 3, 8))                                                        \
    ASK(__shfl_down_sync(all_lanes, t, 16))                                                        \
    ASK(__shfl_down_sync(all_lanes, t, 3, 8))                                                      \
    ASK(__shfl_xor_sync(all_lanes, t, 5))                                                          \
    ASK(__shfl_xor_sync(all_lanes, t, 8, 8))                                                       \
    ASK(2 * __shfl_down_sync(all_lanes, 0.5F * (float)t, 1))                                       \
    ASK(4 * __shfl_xor_sync(all_lanes, 0.25 * t, 1))                                               \
    ASK(__shfl_up_sync(all_lanes, (long long)t << 40, 1) >> 40)                                    \
    ASK(__ballot_sync(all_lanes, t % 5 == 0))                                                      \
    ASK(__any_sync(all_lanes, t == 40) != 0)                                                       \
    ASK(__all_sync(all_lanes, t != 40) != 0)                                                       \
    ASK(t % 32 < 8 ? __ballot_sync(0xffU, t % 2) : 0)                                              \
    ASK(t % 2 ? __shfl_sync(0xaaaaaaaaU, t, 3) : __shfl_sync(0x55555555U, t, 4))                   \
    ASK(warpSize)

#define ANSWER(expression) *(out += 64) = (int)(expression);
#define QUOTE(expression) #expression,

static const char *const questions[] = {WARP_QUESTIONS(QUOTE)};

static __global__ void answer_all(int *answers) {
    int t = (int)(threadIdx.y * blockDim.x + threadIdx.x);
    int *out = answers + t;
    WARP_QUESTIONS(ANSWER)
}

static __global__ void vote_in_short_warp(int *out) {
    unsigned mask = threadIdx.x < 32 ? all_lanes : 0xffU;
    out[threadIdx.x] = (int)__ballot_sync(mask, 1);
}

void ask_warps(void) {
    const size_t count = sizeof questions / sizeof questions[0];
    int *d_answers = device_zeros(64 * (count + 1));
    answer_all<<<1, dim3(16, 4)>>>(d_answers);
    for (size_t i = 0; i < count; i++)
        show_device_ints(questions[i], d_answers + 64 * (i + 1), 64);
    vote_in_short_warp<<<1, 40>>>(d_answers);
    show_device_ints("a ballot of 40 threads", d_answers + 30, 4);
    MUST(cudaFree(d_answers));
}
