// Lab: a two-dimensional grid turns a picture grey and blurs it, with a thread for each pixel.
#include "common.h"
#include "image_file.h"

// Each function below makes one pixel. It is for both sides, so that the CPU can check the GPU.

// 0.299 R + 0.587 G + 0.114 B, rounded. Whole numbers give the same answer on every machine.
__host__ __device__ uint8_t grey_at(Image colour, int x, int y) {
    // Rows are `pitch` bytes apart, which may be more than their pixels need.
    const uint8_t *rgb = colour.pixels + y * colour.pitch + (size_t)x * 3;
    return (299 * rgb[0] + 587 * rgb[1] + 114 * rgb[2] + 500) / 1000;
}

// The mean of the square around (x, y). At the edges, part of that square is outside the picture.
__host__ __device__ uint8_t blur_at(Image grey, int x, int y, int radius) {
    int sum = 0, count = 0;
    for (int row = y - radius; row <= y + radius; row++) {
        for (int column = x - radius; column <= x + radius; column++) {
            if (row < 0 || row >= grey.height || column < 0 || column >= grey.width) continue;
            sum += grey.pixels[row * grey.pitch + column];
            count++;
        }
    }
    return count > 0 ? (sum + count / 2) / count : 0;
}

__global__ void to_grey(Image in, Image out) {
    int x = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    int y = (int)(blockIdx.y * blockDim.y + threadIdx.y);
    if (x < out.width && y < out.height) out.pixels[y * out.pitch + x] = grey_at(in, x, y);
}

__global__ void blur(Image in, Image out, int radius) {
    int x = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    int y = (int)(blockIdx.y * blockDim.y + threadIdx.y);
    if (x < out.width && y < out.height) out.pixels[y * out.pitch + x] = blur_at(in, x, y, radius);
}

// cudaMallocPitch pads each row, so that every row starts at an address that suits the device.
static Image make_device_image(Image like) {
    Image d = like;
    CUDA_CHECK(cudaMallocPitch(&d.pixels, &d.pitch, row_bytes(like), like.height));
    return d;
}

// Each side has its own pitch. The width is in bytes, and the height in rows.
static void copy_image(Image to, Image from, cudaMemcpyKind direction) {
    CUDA_CHECK(cudaMemcpy2D(to.pixels, to.pitch, from.pixels, from.pitch, row_bytes(from),
                            from.height, direction));
}

// Exits unless `out` is the grey of a colour picture `in`, or the blur of a grey one.
static void require_match(Image out, Image in, int radius) {
    for (int y = 0; y < in.height; y++) {
        for (int x = 0; x < in.width; x++)
            require_pixel(out, x, y,
                          in.channels == 3 ? grey_at(in, x, y) : blur_at(in, x, y, radius));
    }
}

int main(int argc, char **argv) {
    ImageOptions options = parse_image_options(argc, argv);
    print_backend();
    Image colour = options.path ? load_image(options.path) : draw_test_picture();
    Image grey = make_image(colour.width, colour.height, 1);
    Image blurred = make_image(colour.width, colour.height, 1);

    Image d_colour = make_device_image(colour);
    Image d_grey = make_device_image(grey);
    Image d_blurred = make_device_image(blurred);
    copy_image(d_colour, colour, cudaMemcpyHostToDevice);

    dim3 block(16, 16);
    dim3 grid(divide_rounding_up(grey.width, block.x), divide_rounding_up(grey.height, block.y));
    printf("picture = %d x %d\n", grey.width, grey.height);
    printf("pitch = %zu bytes on the host, %zu on the device\n", colour.pitch, d_colour.pitch);
    printf("dimBlock = %u x %u\ndimGrid = %u x %u\n", block.x, block.y, grid.x, grid.y);

    to_grey<<<grid, block>>>(d_colour, d_grey);
    CUDA_CHECK_LAUNCH();
    copy_image(grey, d_grey, cudaMemcpyDeviceToHost);
    require_match(grey, colour, 0);
    save_image(grey, &options, "grey");

    // The grey picture is still on the device, so the blurs need no upload.
    for (int radius = 1; radius <= 2; radius++) {
        blur<<<grid, block>>>(d_grey, d_blurred, radius);
        CUDA_CHECK_LAUNCH();
        copy_image(blurred, d_blurred, cudaMemcpyDeviceToHost);
        require_match(blurred, grey, radius);
        save_image(blurred, &options, radius == 1 ? "blur3" : "blur5");
    }

    CUDA_CHECK(cudaFree(d_colour.pixels));
    CUDA_CHECK(cudaFree(d_grey.pixels));
    CUDA_CHECK(cudaFree(d_blurred.pixels));
    free(colour.pixels);
    free(grey.pixels);
    free(blurred.pixels);
    printf("result = PASS (every pixel of all three pictures matches the CPU)\n");
    return EXIT_SUCCESS;
}
