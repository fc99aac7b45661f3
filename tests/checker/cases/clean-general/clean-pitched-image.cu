// Correct: the padding of a pitched image is never written, and its pixels are three bytes each.
#include "../case.h"

__global__ void swap_red_and_blue(uchar3 *image, size_t pitch, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    uchar3 *row = (uchar3 *)((char *)image + y * pitch);
    row[x] = make_uchar3(row[x].z, row[x].y, row[x].x);
}

int main() {
    uchar3 image[7][11], *d;
    for (int y = 0; y < 7; y++)
        for (int x = 0; x < 11; x++)
            image[y][x] = make_uchar3(x, y, 200);
    size_t pitch;
    OK(cudaMallocPitch(&d, &pitch, sizeof image[0], 7));
    OK(cudaMemcpy2D(d, pitch, image, sizeof image[0], sizeof image[0], 7, H2D));
    swap_red_and_blue<<<dim3(2, 1), dim3(8, 8)>>>(d, pitch, 11, 7);
    OK(cudaMemcpy2D(image, sizeof image[0], d, pitch, sizeof image[0], 7, D2H));
    return image[6][10].x != 200 || image[6][10].y != 6 || image[6][10].z != 10;
}
