// 19-replay: a step that cannot be replayed (find the bug, about 25 minutes, 10 points)
//
// append_token_row queues one step of a very small model in `stream`. The step copies a row of
// table to the end of cache, and moves on by one token:
//
//     row *position of cache = row tokens[*position] of table
//     *position += 1
//
// The rows have `width` floats, from 1 to 100,000. All four pointers are to device memory.
//
// The function works if it is called for every token. Now we want to call it only once, while
// `stream` is being captured, and then launch that graph for every token. That fails. Fix it.
//
// Check it with `make homework`. Stuck? `make hint EX=19-replay`.
#include "common.h"

#define THREADS 256

__global__ void copy_row(const float *in, const int *ids, int at, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[(size_t)at * n + i] = in[(size_t)ids[at] * n + i];
}

void append_token_row(const float *table, const int *tokens, int *position, float *cache, int width,
                      cudaStream_t stream) {
    unsigned blocks = divide_rounding_up(width, THREADS);
    int at;
    CUDA_CHECK(cudaMemcpy(&at, position, sizeof at, cudaMemcpyDeviceToHost));
    copy_row<<<blocks, THREADS, 0, stream>>>(table, tokens, at, cache, width);
    CUDA_CHECK_LAUNCH();
    at += 1;
    CUDA_CHECK(cudaMemcpy(position, &at, sizeof at, cudaMemcpyHostToDevice));
}
