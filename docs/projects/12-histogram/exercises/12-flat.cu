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

// TODO: the kernel.

void count_levels(const unsigned short *pixels, int *counts, int n) {
    // TODO: prepare counts, and launch the kernel.
}
