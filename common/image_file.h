/**
 * @file
 * Reading PNG and JPEG files, and writing PNG, through stb.
 *
 * common.h does not include this header, because it is the only one that needs a library.
 */
#pragma once

#include <stb_image.h>
#include <stb_image_write.h>

#include "exif.h"
#include "host_memory.h"
#include "image.h"
#include "input_file.h"
#include "save.h"

/** A file that stb is decoding. stb fills a cut-off JPEG with zeros, so we detect the end. */
typedef struct {
    FILE *file;   /**< The picture. */
    bool ran_out; /**< Whether stb wanted more than there was. */
} ImageReader;

/** stb's `read` callback. */
static inline int image_reader_read(void *context, char *data, int bytes) {
    ImageReader *reader = (ImageReader *)context;
    size_t count = fread(data, 1, bytes, reader->file);
    if (count == 0 && bytes > 0) reader->ran_out = true;
    return (int)count;
}

/** stb's `skip` callback. */
static inline void image_reader_skip(void *context, int bytes) {
    fseek(((ImageReader *)context)->file, bytes, SEEK_CUR);
}

/** stb's `eof` callback. */
static inline int image_reader_at_end(void *context) {
    return ((ImageReader *)context)->ran_out;
}

/** Refuses a picture above the limits, or one that the host has no room to decode. */
static inline void require_image_fits(const char *path, size_t width, size_t height) {
    if (width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE || width * height > MAX_IMAGE_PIXELS)
        exit_with_error(EXIT_FAILURE, "'%s' is %zu x %zu; the limit is %zu pixels, and %d per side",
                        path, width, height, MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE);

    // At worst, stb holds two copies of a picture that has four channels of two bytes.
    size_t needed_bytes = width * height * 16, free_bytes = available_host_bytes();
    if (needed_bytes > free_bytes)
        exit_with_error(EXIT_FAILURE, "'%s' may need %s of host memory, and %s is free", path,
                        format_bytes(needed_bytes).text, format_bytes(free_bytes).text);
}

/** Checks a file's format and size before it is decoded, and returns its EXIF orientation. */
static inline int inspect_image(const char *path, FILE *file) {
    uint8_t head[24];
    size_t head_bytes = fread(head, 1, sizeof head, file);
    bool is_png = head_bytes >= 4 && memcmp(head, "\x89PNG", 4) == 0;
    bool is_jpeg = head_bytes >= 2 && memcmp(head, "\xff\xd8", 2) == 0;
    if (!is_png && !is_jpeg) refuse_input(path, "it is not a PNG or JPEG picture");
    if (head_bytes < sizeof head) refuse_input(path, "the file is cut short");

    if (is_png) { // stb does not give the size of a PNG that is too large for it
        fseek(file, 16, SEEK_SET);
        size_t width = read_binary_number(file, 4, true);
        require_image_fits(path, width, read_binary_number(file, 4, true));
        return png_orientation(file);
    }
    int width = 0, height = 0;
    rewind(file);
    if (stbi_info_from_file(file, &width, &height, NULL)) require_image_fits(path, width, height);
    return jpeg_orientation(file);
}

/** Returns `rgba` as a colour picture on a white background, turned as `orientation` says. */
static inline Image upright_on_white(const uint8_t *rgba, int width, int height, int orientation) {
    // Each of EXIF's eight orientations is a transpose or none, followed by up to two flips.
    bool transpose = orientation >= 5;
    bool flip_x = orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7;
    bool flip_y = orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8;
    Image image = make_image(transpose ? height : width, transpose ? width : height, 3);
    for (int row = 0; row < height; row++) {
        for (int col = 0; col < width; col++, rgba += 4) {
            size_t x = transpose ? row : col, y = transpose ? col : row;
            if (flip_x) x = image.width - 1 - x;
            if (flip_y) y = image.height - 1 - y;
            uint8_t *rgb = image.pixels + y * image.pitch + 3 * x;
            for (int channel = 0; channel < 3; channel++)
                rgb[channel] = (rgba[channel] * rgba[3] + 255 * (255 - rgba[3]) + 127) / 255;
        }
    }
    return image;
}

/** Reads a PNG or JPEG of any depth as upright 8-bit colour, or exits with the reason. */
static inline Image load_image(const char *path) {
    ImageReader reader = {open_input(path), false};
    int orientation = inspect_image(path, reader.file);
    rewind(reader.file);

    const stbi_io_callbacks callbacks = {image_reader_read, image_reader_skip, image_reader_at_end};
    int width = 0, height = 0, channels = 0;
    uint8_t *rgba = stbi_load_from_callbacks(&callbacks, &reader, &width, &height, &channels, 4);
    if (reader.ran_out) refuse_input(path, "the file is cut short");
    if (!rgba)
        exit_with_error(EXIT_FAILURE,
                        "cannot read '%s': it is damaged, cut short or of a rare kind (%s)", path,
                        stbi_failure_reason() ? stbi_failure_reason() : "no reason given");
    fclose(reader.file);

    Image image = upright_on_white(rgba, width, height, orientation);
    stbi_image_free(rgba);
    return image;
}

/** stb's callback for writing. Its own file functions do not notice a full disk. */
static inline void write_image_bytes(void *file, void *data, int bytes) {
    fwrite(data, 1, bytes, (FILE *)file);
}

/** Writes an Image as a PNG. Returns false on failure. */
static inline bool write_png(FILE *file, const void *data) {
    const Image *image = (const Image *)data;
    return stbi_write_png_to_func(write_image_bytes, file, image->width, image->height,
                                  image->channels, image->pixels, (int)image->pitch);
}

/** Writes `image` as PREFIX-name.png and prints that name, or exits. It never overwrites the input.
 */
static inline void save_image(Image image, const ImageOptions *options, const char *name) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s-%s.png", options->prefix, name);
    require_savable(path, options->path);
    save_file_safely(path, write_png, &image);
    printf("%s = %s\n", name, path);
}
