// 03-thumbnail: shrink a window of an image (go further, about 40 minutes, 10 points)
//
// image is a large grey picture in host memory: a byte per pixel, rows of image_width pixels one
// after another. A window lies inside it, with its top left pixel in column left of row top. The
// window's width and height are even, from 2 to 4096.
//
// Write thumbnail, which fills out (in host memory, width / 2 by height / 2 pixels, row after row)
// with the window at half its size. Each pixel of out stands for a 2 x 2 square of the window, and
// is (the sum of those four + 2) / 4, in integers.
//
// Upload only the window, straight from image and in a single copy. Let a kernel do the averaging,
// and free what you allocate.
//
// Check it with `make homework`. Stuck? `make hint EX=03-thumbnail`.
#include "common.h"

// BEGIN SOLUTION
// Here width and height are those of out. The window is twice as wide and twice as high.
__global__ void halve(const unsigned char *window, unsigned char *out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;

    int pitch = 2 * width;
    int corner = 2 * y * pitch + 2 * x;
    int sum = window[corner] + window[corner + 1];
    sum += window[corner + pitch] + window[corner + pitch + 1];
    out[y * width + x] = (sum + 2) / 4;
}
// STARTER: // TODO: a kernel with one thread for each pixel of out.
// END SOLUTION

void thumbnail(const unsigned char *image, int image_width, int left, int top, int width,
               int height, unsigned char *out) {
    // BEGIN SOLUTION
    size_t window_bytes = (size_t)width * height;
    unsigned char *d_window, *d_out;
    CUDA_CHECK(cudaMalloc(&d_window, window_bytes));
    CUDA_CHECK(cudaMalloc(&d_out, window_bytes / 4));

    // The window's rows are image_width bytes apart on the host, and packed on the device.
    const unsigned char *corner = image + (size_t)top * image_width + left;
    CUDA_CHECK(
        cudaMemcpy2D(d_window, width, corner, image_width, width, height, cudaMemcpyHostToDevice));

    dim3 block(16, 16);
    dim3 grid((width / 2 + block.x - 1) / block.x, (height / 2 + block.y - 1) / block.y);
    halve<<<grid, block>>>(d_window, d_out, width / 2, height / 2);
    CUDA_CHECK_LAUNCH();

    CUDA_CHECK(cudaMemcpy(out, d_out, window_bytes / 4, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_window));
    CUDA_CHECK(cudaFree(d_out));
    // STARTER: // TODO: upload the window, shrink it, download the result.
    // END SOLUTION
}
