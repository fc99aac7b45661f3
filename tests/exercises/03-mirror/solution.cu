// 03-mirror: mirror an image (find the bug, about 25 minutes, 10 points)
//
// mirror should flip a grey image left to right on the device. in and out are in host memory, a
// byte per pixel, row after row. It works on its author's 640 x 480 test picture, and on few
// others.
//
// Make it right for any width and height from 1 to 100,000, with at most 10 million pixels in all.
// A till roll from a scanner, 3 pixels wide and 70,000 high, is an image too. There are three
// things to fix, and you may change the shape of the blocks.
//
// Check it with `make homework`. Stuck? `make hint EX=03-mirror`.
#include "common.h"

__global__ void mirror_kernel(const unsigned char *in, unsigned char *out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    // BEGIN SOLUTION
    if (x >= width || y >= height) return;
    // STARTER: if (y * width + x >= width * height) return;
    // END SOLUTION
    out[y * width + x] = in[y * width + (width - 1 - x)];
}

void mirror(const unsigned char *in, unsigned char *out, int width, int height) {
    size_t bytes = (size_t)width * height;
    unsigned char *d_in, *d_out;
    CUDA_CHECK(cudaMalloc(&d_in, bytes));
    CUDA_CHECK(cudaMalloc(&d_out, bytes));
    CUDA_CHECK(cudaMemcpy(d_in, in, bytes, cudaMemcpyHostToDevice));

    // BEGIN SOLUTION
    // A grid is at most 65,535 blocks high, so a block must take several rows.
    dim3 block(8, 8);
    dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    // STARTER: dim3 block(32, 1);
    // STARTER: dim3 grid(width / block.x, height / block.y);
    // END SOLUTION
    mirror_kernel<<<grid, block>>>(d_in, d_out, width, height);
    CUDA_CHECK_LAUNCH();

    CUDA_CHECK(cudaMemcpy(out, d_out, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_in));
    CUDA_CHECK(cudaFree(d_out));
}
