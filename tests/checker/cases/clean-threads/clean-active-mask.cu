// Correct: __activemask() names the lanes that took the same path, in branches, calls and loops.
#include <cooperative_groups.h>

#include "../case.h"

namespace cg = cooperative_groups;

enum { QUESTIONS = 9 };

__device__ unsigned ask(void) {
    return __activemask();
}

// Warp-aggregated increment: the lanes of each call must all have passed the same counter.
__device__ int take_ticket(int *counter) {
    cg::coalesced_group group = cg::coalesced_threads();
    int first = 0;
    if (group.thread_rank() == 0) first = atomicAdd(counter, (int)group.size());
    return group.shfl(first, 0) + (int)group.thread_rank();
}

__global__ void look(unsigned *masks, int *counters) {
    int lane = threadIdx.x % 32;
    unsigned *own = masks + threadIdx.x * QUESTIONS;
    unsigned before = __activemask();
    if (threadIdx.x == 0) counters[2] = (int)before;
    own[0] = before;
    if (lane < 8) own[1] = __activemask();
    own[2] = __activemask(); // the lanes have met again
    for (int k = 0; k < 4; k++)
        if (lane % 4 == k) own[3] = ask();
    for (int k = 0; k <= lane / 8; k++)
        own[4] = ask();
    own[5] = ask();
    if (lane % 3 == 0)
        own[6] = take_ticket(&counters[0]);
    else
        own[7] = take_ticket(&counters[1]);
    if (lane >= 20) return;
    own[8] = __activemask();
}

int main() {
    enum { THREADS = 64 };
    unsigned *masks, found[THREADS][QUESTIONS];
    int *counters, counted[3];
    OK(cudaMalloc(&masks, sizeof found));
    OK(cudaMalloc(&counters, sizeof counted));
    OK(cudaMemset(masks, 0, sizeof found));
    OK(cudaMemset(counters, 0, sizeof counted));
    look<<<1, THREADS>>>(masks, counters);
    OK(cudaMemcpy(found, masks, sizeof found, D2H));
    OK(cudaMemcpy(counted, counters, sizeof counted, D2H));
    int wrong = counted[0] != 22 || counted[1] != 42 || counted[2] != -1;
    for (int t = 0; t < THREADS; t++) {
        int lane = t % 32;
        unsigned expected[QUESTIONS] = {
            ~0U, lane < 8 ? 0xffU : 0, ~0U,         0x11111111U << lane % 4, ~0U << lane / 8 * 8,
            ~0U, found[t][6],          found[t][7], lane < 20 ? 0xfffffU : 0};
        for (int q = 0; q < QUESTIONS; q++)
            if (found[t][q] != expected[q])
                wrong = printf("thread %d, question %d: %08x\n", t, q, found[t][q]);
    }
    return wrong != 0;
}
