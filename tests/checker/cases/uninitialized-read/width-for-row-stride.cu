// Padded rows are indexed by the width, so the kernel reads the padding.
// SAYS (row 0, column 100)
// SAYS a pitch apart
// NEVER SAYS missing upload
#include "../case.h"

__global__ void twice(float *image, int width) {
    image[blockIdx.x * width + threadIdx.x] *= 2; // BUG uninitialized-read
}

int main() {
    const int width = 100, height = 8, row_bytes = width * sizeof(float);
    float *h = on_heap(width * height), *d;
    size_t pitch;
    OK(cudaMallocPitch(&d, &pitch, row_bytes, height));
    OK(cudaMemcpy2D(d, pitch, h, row_bytes, row_bytes, height, H2D));
    twice<<<height, width>>>(d, width);
    OK(cudaMemcpy2D(h, row_bytes, d, pitch, row_bytes, height, D2H));
    return differs(h, width * height, 2);
}
