// A __device__ array has one slot a block, for fewer blocks than are launched.
#include "../case.h"

__device__ int visits[8];

__global__ void visit(void) {
    visits[blockIdx.x] = 1; // BUG out-of-bounds
}

int main() {
    int first = 0;
    visit<<<10, 1>>>();
    OK(cudaMemcpyFromSymbol(&first, visits, sizeof first));
    return first != 1;
}
