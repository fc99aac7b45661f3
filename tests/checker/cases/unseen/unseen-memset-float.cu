// cudaMemset sets bytes, so the floats are not 1. Every access is legal.
#include "../case.h"

int main() {
    float *d = on_device(256);
    OK(cudaMemset(d, 1, 256 * sizeof(float)));
    return downloaded(d) != 1;
}
