// A picture is scrolled up by one row, with a 2D copy onto itself.
#include "../case.h"

int main() {
    float *d = uploaded(16 * 8);
    size_t pitch = 16 * sizeof(float);
    OK(cudaMemcpy2DAsync(d, pitch, d + 16, pitch, pitch / 2, 7, D2D)); // BUG overlapping-copy
    return downloaded(d) != 16;
}
