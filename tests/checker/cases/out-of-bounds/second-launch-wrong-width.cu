// The kernel is right, and so is its first launch. The second passes the other image's width.
#include "../case.h"

__global__ void twice(float *image, int width, int height) {
    int x = threadIdx.x, y = threadIdx.y;
    if (x < width && y < height) image[y * width + x] *= 2; // BUG out-of-bounds
}

int main() {
    float *wide = uploaded(16 * 8), *narrow = uploaded(12 * 8);
    twice<<<1, dim3(16, 8)>>>(wide, 16, 8);
    twice<<<1, dim3(16, 8)>>>(narrow, 16, 8); // NOTE launched here
    return device_differs(wide, 16 * 8, 2) || device_differs(narrow, 12 * 8, 2);
}
