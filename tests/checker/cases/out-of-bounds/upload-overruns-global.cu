// An upload is longer than the global array that it reads.
#include "../case.h"

float table[100];

int main() {
    float *d = on_device(128);
    ramp(table, 100);
    OK(cudaMemcpy(d, table, 128 * sizeof(float), H2D)); // BUG out-of-bounds
    return device_differs(d, 100, 1);
}
