// More is copied to a __constant__ array than it holds.
#include "../case.h"

__constant__ float weights[4];

int main() {
    float *h = on_heap(5), back[4];
    cudaMemcpyToSymbol(weights, h, 5 * sizeof(float)); // BUG out-of-bounds
    OK(cudaMemcpyFromSymbol(back, weights, sizeof back));
    return differs(back, 4, 1);
}
