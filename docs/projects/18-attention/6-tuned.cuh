// The tensor cores mix one step's values while the same warps compute the next step's softmax.
#include "ring.cuh"

// The previous mixing still uses both `rows.mixed` and `weights`, so this waits for it first.
template <int SIZE>
static __device__ void finish_weights(Rows<SIZE> &rows, uint32_t (&weights)[RING_KEYS / 16][4],
                                      float (&scores)[RING_KEYS / 8][4]) {
    wait_for_sums<0>(rows.mixed);
    rescale_mixed(rows);
    round_to_factors(weights, scores);
}

template <int SIZE>
__device__ void consume_overlapped(Rows<SIZE> &rows, Ring<SIZE> &ring, int query, int steps) {
    float scores[RING_KEYS / 8][4] = {};
    uint32_t weights[RING_KEYS / 16][4];
    start_scores(scores, ring, 0);
    wait_for_sums<0>(scores);
    mask(scores, query, 0);
    weigh(rows, scores);

    for (int step = 1; step < steps; step++) {
        finish_weights(rows, weights, scores);
        if (step > 1) release(ring, step - 2);
        start_scores(scores, ring, step);
        start_mixing(rows, weights, ring, step - 1);
        wait_for_sums<1>(scores); // the mixing goes on
        mask(scores, query, step * RING_KEYS);
        weigh(rows, scores);
    }
    finish_weights(rows, weights, scores);
    start_mixing(rows, weights, ring, steps - 1);
    wait_for_sums<0>(rows.mixed);
}

static void launch_tuned(const Problem *p) {
    if (p->size == 64)
        launch_ring<64>(attention_on_hopper<64, consume_overlapped<64>>, p);
    else
        launch_ring<128>(attention_on_hopper<128, consume_overlapped<128>>, p);
}
