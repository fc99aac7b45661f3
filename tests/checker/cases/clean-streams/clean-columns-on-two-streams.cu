// Correct: two streams upload the left and right halves of a matrix, whose rows interleave.
#include "../case.h"

int main() {
    const size_t row_bytes = 16 * sizeof(float);
    float *h = pinned(256), *d = on_device(256);
    for (int x = 0; x < 16; x += 8)
        OK(cudaMemcpy2DAsync(d + x, row_bytes, h + x, row_bytes, row_bytes / 2, 16, H2D,
                             blocking_stream()));
    return device_differs(d, 256, 1);
}
