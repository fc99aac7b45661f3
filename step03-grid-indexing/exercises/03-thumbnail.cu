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

// TODO: a kernel with one thread for each pixel of out.

void thumbnail(const unsigned char *image, int image_width, int left, int top, int width,
               int height, unsigned char *out) {
    // TODO: upload the window, shrink it, download the result.
}
