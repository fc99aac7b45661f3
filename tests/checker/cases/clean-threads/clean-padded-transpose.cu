// Correct: the tile has a spare column that is never written, and matrices travel by value.
#include "../case.h"

typedef struct {
    int width, height;
    float *elements;
} Matrix;

__global__ void transpose(const Matrix from, Matrix to) {
    __shared__ float tile[16][17];
    int x = blockIdx.x * 16, y = blockIdx.y * 16;
    tile[threadIdx.y][threadIdx.x] =
        from.elements[(y + threadIdx.y) * from.width + x + threadIdx.x];
    __syncthreads();
    to.elements[(x + threadIdx.y) * to.width + y + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}

int main() {
    Matrix wide = {48, 32, uploaded(48 * 32)}, tall = {32, 48, on_device(48 * 32)};
    transpose<<<dim3(3, 2), dim3(16, 16)>>>(wide, tall);
    if (downloaded(tall.elements + 1) != 48) return 1;
    transpose<<<dim3(2, 3), dim3(16, 16)>>>(tall, wide);
    return device_differs(wide.elements, 48 * 32, 1);
}
