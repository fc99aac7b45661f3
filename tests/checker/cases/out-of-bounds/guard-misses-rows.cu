// A 2D kernel guards its columns and forgets its rows.
#include "../case.h"

__global__ void brighten(float *image, int width) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width) image[y * width + x] *= 2; // BUG out-of-bounds
}

int main() {
    float *d = uploaded(30 * 20);
    brighten<<<dim3(2, 2), dim3(16, 16)>>>(d, 30);
    return device_differs(d, 30 * 20, 2);
}
