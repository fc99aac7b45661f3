#include "state.h"

#include <string.h>

#include "core/support.h"

PtxState *ptx_state(void) {
    Block *block = running_block();
    if (!block->ptx_state) block->ptx_state = allocate_zeroed(1, sizeof(PtxState));
    PtxState *state = block->ptx_state;
    if (state->serial == block->serial) return state;
    state->serial = block->serial;
    memset(state->named_barriers, 0, sizeof state->named_barriers);
    state->stale_wait = NULL;
    state->mbarrier_count = state->idle_polls = 0;
    for (size_t i = 0; i < COUNT_OF(state->wgmma_inputs); i++)
        reset_queue(&state->wgmma_inputs[i]);
    for (ThreadQueues *each = state->threads; each < state->threads + block->size; each++) {
        reset_queue(&each->copies);
        reset_queue(&each->stores);
        reset_queue(&each->accumulators);
    }
    return state;
}
