// An array is shifted down by one element with a copy onto itself.
#include "../case.h"

int main() {
    float *d = uploaded(1024), first;
    size_t bytes = 1023 * sizeof(float);
    OK(cudaMemcpy(d, d + 1, bytes, cudaMemcpyDeviceToDevice)); // BUG overlapping-copy
    OK(cudaMemcpy(&first, d, sizeof first, D2H));
    return first != 1;
}
