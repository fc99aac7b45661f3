// Correct: threads take turns by spinning on volatile flags and on a lock of their own block.
// SIMULATOR ONLY: it may deadlock
#include "../case.h"

// The turn goes from the last thread to the first, against the order in which they start.
__global__ void take_turns(volatile int *turn, volatile int *order) {
    int place = blockDim.x - 1 - threadIdx.x;
    while (*turn != place) {
    }
    order[place] = threadIdx.x;
    __threadfence();
    *turn = place + 1;
}

__global__ void wait_for_two(volatile int *flags, int *count) {
    if (threadIdx.x == 5 || threadIdx.x == 70) flags[threadIdx.x / 64] = 1;
    while (flags[0] + flags[1] != 2) {
    }
    atomicAdd(count, 1);
}

__global__ void wait_in_shared(int *count) {
    __shared__ volatile int is_ready;
    if (threadIdx.x == 0) is_ready = 0;
    __syncthreads();
    if (threadIdx.x == blockDim.x - 1) {
        __threadfence_block();
        is_ready = 1;
    }
    while (!is_ready)
        ;
    atomicAdd(count, 1);
}

__global__ void count_under_lock(int *lock, volatile int *count) {
    while (atomicCAS(lock, 0, 1) != 0) {
    }
    *count = *count + 1;
    __threadfence();
    atomicExch(lock, 0);
}

int main() {
    enum { THREADS = 96, TURN = THREADS, FLAGS, LOCK = FLAGS + 2, COUNT, WORDS };
    int *d, h[WORDS];
    OK(cudaMalloc(&d, sizeof h));
    OK(cudaMemset(d, 0, sizeof h));
    take_turns<<<1, THREADS>>>(d + TURN, d);
    wait_for_two<<<1, THREADS>>>(d + FLAGS, d + COUNT);
    wait_in_shared<<<3, THREADS>>>(d + COUNT);
    count_under_lock<<<4, THREADS>>>(d + LOCK, d + COUNT);
    OK(cudaMemcpy(h, d, sizeof h, D2H));
    for (int i = 0; i < THREADS; i++)
        if (h[i] != THREADS - 1 - i) return 1;
    return h[COUNT] != 8 * THREADS;
}
