// The checker runs one block after another, so project 13's tiles always find a prefix sum next
// door. This lays out what they meet on a GPU: long runs of tiles that know only their own sums.
#include "common.h"

#include "../../docs/projects/13-scan/tile_status.cuh"

#define TILES 100

// Tile k has the sum k + 1. Only the first `finished` tiles know their prefix sums.
__global__ void publish_statuses(TileStatus *statuses, unsigned finished) {
    unsigned k = threadIdx.x;
    if (k < finished)
        publish(&statuses[k], PREFIX_SUM, (k + 1) * (k + 2) / 2);
    else
        publish(&statuses[k], TILE_SUM, k + 1);
}

__global__ void look_from_every_tile(const TileStatus *statuses, unsigned *right) {
    unsigned k = blockIdx.x;
    if (look_back(statuses, k, threadIdx.x) == k * (k + 1) / 2) atomicAdd(right, 1);
}

int main(void) {
    TileStatus *statuses;
    CUDA_CHECK(cudaMalloc(&statuses, status_bytes(TILES)));
    unsigned *d_right = (unsigned *)(statuses + TILES), right;
    for (unsigned finished = 0; finished < 10; finished += 5) {
        CUDA_CHECK(cudaMemset(statuses, 0, status_bytes(TILES)));
        publish_statuses<<<1, TILES>>>(statuses, finished);
        look_from_every_tile<<<TILES, WARP>>>(statuses, d_right);
        CUDA_CHECK_LAUNCH();
        CUDA_CHECK(cudaMemcpy(&right, d_right, sizeof right, cudaMemcpyDeviceToHost));
        printf("%u finished: %u of %d lanes are right\n", finished, right, TILES * WARP);
    }
    CUDA_CHECK(cudaFree(statuses));
    return 0;
}
