/**
 * @file
 * Pictures for the image lab: their layout in memory, and the lab's command line.
 */
#pragma once

#include "command_line.h"

#define MAX_IMAGE_PIXELS (64 * MEGA) /**< As many as 8192 x 8192. */
#define MAX_IMAGE_SIDE 65535         /**< JPEG's own limit, and well within a grid's. */

/** A picture in host or device memory, one byte per channel. */
typedef struct {
    uint8_t *pixels; /**< The top row's leftmost pixel. */
    size_t pitch;    /**< Bytes from the start of one row to the start of the next. */
    int width;       /**< In pixels. */
    int height;      /**< In pixels. */
    int channels;    /**< 1 for grey; 3 for red, green and blue. */
} Image;

/** What the image lab's command line asked for. */
typedef struct {
    const char *path;   /**< The picture to read, or NULL. */
    const char *prefix; /**< The start of the output files' names. */
} ImageOptions;

/** Reads `[PICTURE] [--out PREFIX]`. It exits with 0 after `--help`, and with 2 on bad usage. */
static inline ImageOptions parse_image_options(int argc, char **argv) {
    static const OptionSpec specs[] = {
        {"--out", "PREFIX", "write PREFIX-grey.png, -blur3.png and -blur5.png (default lab03)"},
        {NULL, NULL, NULL},
    };
    atexit(fail_if_stdout_was_lost);
    if (has_help_option(argc, argv)) {
        printf(
            "usage: %s [PICTURE] [--out PREFIX]\n\n"
            "Turns a picture grey and blurs it, on a two-dimensional grid.\n\n"
            "  PICTURE              a PNG or JPEG (default: a drawn test picture)\n"
            "                       at most %zu pixels, and %d per side\n"
            "                       Transparent parts turn white, and photos are turned upright.\n",
            argv[0], MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE);
        print_options_and_exit(specs);
    }
    const char *values[] = {"lab03"};
    const char *path = read_options_and_argument(argc, argv, specs, values, "PICTURE");
    ImageOptions options = {path, values[0]};
    if (!*options.prefix) exit_with_error(EXIT_USAGE, "--out needs a value: --out PREFIX");
    return options;
}

/** Returns the bytes that the pixels of one row take, without any padding. */
static inline size_t row_bytes(Image image) {
    return (size_t)image.width * image.channels;
}

/** Allocates a black picture on the host, or exits. Release `pixels` with `free`. */
static inline Image make_image(int width, int height, int channels) {
    Image image = {NULL, (size_t)width * channels, width, height, channels};
    image.pixels = (uint8_t *)calloc(height, image.pitch);
    if (!image.pixels) exit_with_error(EXIT_FAILURE, "no host memory is left for the picture");
    return image;
}

/** Draws a chessboard over a colour gradient. Neither side is a multiple of a block's. */
static inline Image draw_test_picture(void) {
    Image image = make_image(500, 300, 3);
    uint8_t *rgb = image.pixels;
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++, rgb += 3) {
            if ((x / 25 + y / 25) % 2 == 1) continue;
            rgb[0] = (uint8_t)(255 - 255 * x / image.width);
            rgb[1] = (uint8_t)(255 * x / image.width);
            rgb[2] = (uint8_t)(255 * y / image.height);
        }
    }
    return image;
}

/** Exits with `result = FAIL` unless the grey pixel at (x, y) is `expected`. */
static inline void require_pixel(Image image, int x, int y, int expected) {
    int found = image.pixels[y * image.pitch + x];
    if (found == expected) return;
    printf("result = FAIL: pixel (%d, %d) is %d, and the CPU makes it %d\n", x, y, found, expected);
    exit(EXIT_FAILURE);
}
