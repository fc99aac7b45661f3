// TMA and wgmma. While one warpgroup computes its softmax, another can use the tensor cores.
#include "ring.cuh"

template <int SIZE>
__device__ void consume_in_turn(Rows<SIZE> &rows, Ring<SIZE> &ring, int query, int steps) {
    float scores[RING_KEYS / 8][4] = {};
    uint32_t weights[RING_KEYS / 16][4];
    for (int step = 0; step < steps; step++) {
        start_scores(scores, ring, step);
        wait_for_sums<0>(scores);
        mask(scores, query, step * RING_KEYS);
        weigh(rows, scores);
        rescale_mixed(rows);
        round_to_factors(weights, scores);
        start_mixing(rows, weights, ring, step);
        wait_for_sums<0>(rows.mixed);
        release(ring, step);
    }
}

static void launch_hopper(const Problem *p) {
    if (p->size == 64)
        launch_ring<64>(attention_on_hopper<64, consume_in_turn<64>>, p);
    else
        launch_ring<128>(attention_on_hopper<128, consume_in_turn<128>>, p);
}
