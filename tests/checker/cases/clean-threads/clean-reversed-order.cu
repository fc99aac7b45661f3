// Correct: a ticket shows that the simulator starts the last block first when it is asked to.
// SIMULATOR ONLY: a GPU chooses its own order
#include "../case.h"

#ifdef __CUSIM__
#include <cusim.h>
#endif

__device__ unsigned tickets = 0;

__global__ void name_first_block(float *first) {
    if (atomicAdd(&tickets, 1) == 0) *first = (float)blockIdx.x;
}

int main() {
    float *first = on_device(1);
#ifdef __CUSIM__
    cusim_reverse_blocks(true);
#endif
    name_first_block<<<8, 1>>>(first);
    return downloaded(first) != 7;
}
