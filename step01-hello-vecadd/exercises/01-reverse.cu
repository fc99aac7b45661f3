// 01-reverse: reverse an array (write it, about 20 minutes, 10 points)
//
// Write reverse, so that out holds the n numbers of in from last to first: {3, 1, 4, 5} gives
// {5, 4, 1, 3}. Both arrays are in host memory and n is from 1 to 1024, so one block is enough.
//
// The reversing is the kernel's job, one thread per element. Host code only copies to the device
// and back, and frees what it allocated. The grader supplies main.
//
// Check it with `make homework`. Stuck? `make hint EX=01-reverse`.
#include "common.h"

__global__ void reverse_kernel(const int *in, int *out, int n) {
    // TODO: move this thread's element.
}

void reverse(const int *in, int *out, int n) {
    // TODO: allocate, upload, launch, download, free.
}
