// 12-bins: sort measurements into bins (find the bug, about 25 minutes, 10 points)
//
// values holds n floats from 0 to 1, both included. count_in_bins should cut that range into
// `bins` equal parts, and set counts[b] to the number of values in part b. A value on the border
// of two parts belongs to the upper one, and 1 belongs to the last. Both arrays are in device
// memory, and the values must stay as they are.
//
// Its author tried it with 100 bins, on a GPU, and saw nothing wrong. There are three things to
// fix. Make it right for any n from 1, and for any number of bins from 1 to MOST_BINS.
//
// Check it with `make homework`. Stuck? `make hint EX=12-bins`.
#include "common.h"

#define MOST_BINS 1024
#define THREADS 256
#define VALUES_PER_BLOCK 4096

__global__ void bins_kernel(const float *values, int *counts, int n, int bins) {
    __shared__ int table[MOST_BINS];
    table[threadIdx.x] = 0;

    for (int i = blockIdx.x * THREADS + threadIdx.x; i < n; i += gridDim.x * THREADS)
        atomicAdd(&table[(int)(values[i] * bins)], 1);
    __syncthreads();

    for (int bin = threadIdx.x; bin < bins; bin += THREADS)
        atomicAdd(&counts[bin], table[bin]);
}

void count_in_bins(const float *values, int *counts, int n, int bins) {
    CUDA_CHECK(cudaMemset(counts, 0, bins * sizeof(int)));
    bins_kernel<<<divide_rounding_up(n, VALUES_PER_BLOCK), THREADS>>>(values, counts, n, bins);
    CUDA_CHECK_LAUNCH();
}
