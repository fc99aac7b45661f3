// 12-flat: the histogram of a picture with a clear sky (go further, about 45 minutes, 10 points)
//
// A 12-bit picture has n pixels, each a level from 0 to 4095. Write count_levels, so that
// counts[level] says how often that level occurs. Both arrays are in device memory, from
// cudaMalloc, and the pixels must stay as they are. n is at least 1. counts still has old values
// in it.
//
// Much of such a picture is flat: hundreds of pixels in a row have one level, and the lanes of a
// warp all want the same counter. A column per lane would take 512 KiB, so find another way.
//
// Six of the points are for the profiler's counts, on flat stretches of 600 pixels or more. Per 32
// pixels, your kernels may have 4 atomic collisions, make 4 global atomics, and load 5 sectors.
//
// Check it with `make homework`. Stuck? `make hint EX=12-flat`.
#include "common.h"

#define LEVELS 4096

// BEGIN SOLUTION
#define THREADS 128
#define PIXELS_PER_WARP 1024

// A lane counts in a register for as long as it sees one level, and makes an atomic when that ends.
// Neighbouring lanes read neighbouring pixels, so a stretch of 512 is a run of 16 for each.
__global__ void levels_kernel(const unsigned short *pixels, int *counts, int n) {
    size_t warp = ((size_t)blockIdx.x * THREADS + threadIdx.x) / 32;
    size_t first = warp * PIXELS_PER_WARP, end = min(first + PIXELS_PER_WARP, (size_t)n);
    int level = 0, run = 0;
    for (size_t i = first + threadIdx.x % 32; i < end; i += 32) {
        int seen = pixels[i];
        if (seen != level && run > 0) {
            atomicAdd(&counts[level], run);
            run = 0;
        }
        level = seen;
        run++;
    }
    if (run > 0) atomicAdd(&counts[level], run); // the last run
}
// STARTER: // TODO: the kernel.
// END SOLUTION

void count_levels(const unsigned short *pixels, int *counts, int n) {
    // BEGIN SOLUTION
    CUDA_CHECK(cudaMemset(counts, 0, LEVELS * sizeof(int)));
    unsigned blocks = divide_rounding_up(n, THREADS / 32 * PIXELS_PER_WARP);
    levels_kernel<<<blocks, THREADS>>>(pixels, counts, n);
    CUDA_CHECK_LAUNCH();
    // STARTER: // TODO: prepare counts, and launch the kernel.
    // END SOLUTION
}
