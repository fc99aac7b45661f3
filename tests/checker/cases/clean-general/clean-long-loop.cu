// Correct: one thread takes 16 million steps of a generator whose constants are in device memory.
#include "../case.h"

__global__ void advance(const unsigned *constants, unsigned *state, int steps) {
    unsigned x = 1;
    for (int k = 0; k < steps; k++)
        x = x * constants[0] + constants[1];
    *state = x;
}

int main() {
    const int steps = 16000000;
    unsigned constants[2] = {1664525, 1013904223}, *d, got, want = 1;
    OK(cudaMalloc(&d, 3 * sizeof(unsigned)));
    OK(cudaMemcpy(d, constants, sizeof constants, H2D));
    advance<<<1, 1>>>(d, d + 2, steps);
    OK(cudaMemcpy(&got, d + 2, sizeof got, D2H));
    for (int k = 0; k < steps; k++)
        want = want * constants[0] + constants[1];
    return got != want;
}
