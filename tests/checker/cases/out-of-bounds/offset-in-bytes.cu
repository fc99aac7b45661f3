// A byte offset is added to a float pointer, so the second half is sent four times too far.
#include "../case.h"

int main() {
    const size_t half = 500 * sizeof(float);
    float *h = on_heap(1000), *d = on_device(1000);
    cudaMemcpy(d, h, half, H2D);
    cudaMemcpy(d + half, h + 500, half, H2D); // BUG out-of-bounds
    return device_differs(d, 1000, 1);
}
