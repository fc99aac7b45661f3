// The launch is sized by asking the card, and the code for a second card is skipped.
#include "../case.h"

__global__ void twice(float *v, int n) {
    extern __shared__ float own[];
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < (unsigned)n;
         i += gridDim.x * blockDim.x) {
        own[threadIdx.x] = v[i];
        v[i] += own[threadIdx.x];
    }
}

static size_t bytes_for(int threads) {
    return 100 * (size_t)threads;
}

int main() {
    int cards = 0, grid = 0, block = 0, resident = 0, reachable = 0;
    size_t room = 0;
    cudaDeviceProp card;
    OK(cudaGetDeviceCount(&cards));
    OK(cudaGetDeviceProperties(&card, 0));
    for (int other = 1; other < cards; other++)
        OK(cudaDeviceCanAccessPeer(&reachable, 0, other));
    OK(cudaOccupancyMaxPotentialBlockSizeVariableSMem(&grid, &block, twice, bytes_for));
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, twice, block, bytes_for(block)));
    OK(cudaOccupancyAvailableDynamicSMemPerBlock(&room, twice, resident, block));
    if (grid != resident * card.multiProcessorCount || room < bytes_for(block)) return 1;

    float *d = uploaded(5000);
    twice<<<grid, block, bytes_for(block)>>>(d, 5000);
    OK(cudaGetLastError());
    return card.surfaceAlignment == 0 || device_differs(d, 5000, 2);
}
