// The image lab turns a photo upright, as its EXIF orientation says.
#include <stb_image.h>
#include <stb_image_write.h>

#include "support.h"

TestSuite(step03_image_orientation, .timeout = 300);

// The stored picture has 3 x 2 grey squares, numbered 1 2 3 above 4 5 6. A square is as large as a
// JPEG's block, so compression does not mix them.
enum { SQUARE = 16, WIDTH = 3 * SQUARE, HEIGHT = 2 * SQUARE, SHADE = 40 };
static const char *const UPRIGHT[] = {"",          "123/456/",  "321/654/",  "654/321/", "456/123/",
                                      "14/25/36/", "41/52/63/", "63/52/41/", "36/25/14/"};

typedef struct {
    unsigned char data[4096];
    size_t count;
} Bytes;

static void append(Bytes *bytes, const void *data, size_t count) {
    cr_assert_leq(bytes->count + count, sizeof bytes->data);
    memcpy(bytes->data + bytes->count, data, count);
    bytes->count += count;
}

static void append_from_stb(void *bytes, void *data, int count) {
    append(bytes, data, count);
}

static void append_number(Bytes *bytes, size_t number, int count, bool big_endian) {
    for (int k = 0; k < count; k++)
        append(bytes, &(unsigned char){number >> 8 * (big_endian ? count - 1 - k : k)}, 1);
}

// EXIF data whose list of tags is not at the usual offset, and has the camera's maker first.
static Bytes exif_for(int orientation, bool big_endian) {
    const size_t fields[][2] = {{42, 2}, {10, 4},          {0, 2}, {2, 2},     {0x10f, 2},
                                {2, 2},  {1, 4},           {0, 4}, {0x112, 2}, {3, 2},
                                {1, 4},  {orientation, 2}, {0, 2}};
    Bytes exif = {.count = 0};
    append(&exif, big_endian ? "MM" : "II", 2);
    for (size_t k = 0; k < sizeof fields / sizeof *fields; k++)
        append_number(&exif, fields[k][0], (int)fields[k][1], big_endian);
    return exif;
}

static Bytes picture_with(const Bytes *exif, bool is_png) {
    unsigned char pixels[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        pixels[i] = SHADE * (1 + i / WIDTH / SQUARE * 3 + i % WIDTH / SQUARE);
    Bytes plain = {.count = 0}, file = {.count = 0};
    if (is_png)
        stbi_write_png_to_func(append_from_stb, &plain, WIDTH, HEIGHT, 1, pixels, WIDTH);
    else
        stbi_write_jpg_to_func(append_from_stb, &plain, WIDTH, HEIGHT, 1, pixels, 90);

    size_t split = is_png ? plain.count - 12 : 2; // before the last chunk, or the first segment
    append(&file, plain.data, split);
    if (is_png) {
        append_number(&file, exif->count, 4, true);
        append(&file, "eXIf", 4);
    } else {
        append(&file, "\xff\xe1\0\x0ahttp://n\xff\xff\xe1", 15); // another APP1, and a fill byte
        append_number(&file, 8 + exif->count, 2, true);
        append(&file, "Exif\0", 6);
    }
    append(&file, exif->data, exif->count);
    if (is_png) append_number(&file, 0, 4, true); // stb does not read checksums
    append(&file, plain.data + split, plain.count - split);
    return file;
}

// Returns the squares of the lab's grey output, with a slash after each row.
static const char *squares_shown(const Bytes *exif, bool is_png) {
    Bytes file = picture_with(exif, is_png);
    write_bytes(scratch_path("photo"), file.data, file.count);
    assert_status(run_command("%s %s --out %s", program_path(test_backend(), "lab03-image"),
                              shell_quote(scratch_path("photo")), shell_quote(scratch_path("out"))),
                  0);
    int width = 0, height = 0;
    unsigned char *grey = stbi_load(scratch_path("out-grey.png"), &width, &height, NULL, 1);
    cr_assert(grey && width * height == WIDTH * HEIGHT);
    const char *squares = "";
    for (int y = SQUARE / 2; y < height; y += SQUARE)
        for (int x = SQUARE / 2; x < width; x += SQUARE)
            squares = format_text("%s%d%s", squares, (grey[y * width + x] + SHADE / 2) / SHADE,
                                  x + SQUARE > width ? "/" : "");
    stbi_image_free(grey);
    return squares;
}

Test(step03_image_orientation, all_eight_are_turned_upright_in_both_formats_and_byte_orders) {
    for (int orientation = 1; orientation <= 8; orientation++) {
        for (int big_endian = 0; big_endian <= 1; big_endian++) {
            Bytes exif = exif_for(orientation, big_endian);
            cr_assert_str_eq(squares_shown(&exif, false), UPRIGHT[orientation]);
            cr_assert_str_eq(squares_shown(&exif, true), UPRIGHT[orientation]);
        }
    }
}

Test(step03_image_orientation, damaged_exif_data_is_ignored) {
    // The position of one byte, and its wrong value: in the byte order, the 42, the offset, the
    // number of tags, and the orientation's type, count and value.
    static const int damage[][2] = {{0, 'X'}, {3, 43}, {4, 0xff}, {7, 0xff}, {11, 1},
                                    {27, 2},  {31, 2}, {33, 0},   {33, 9},   {32, 0xff}};
    for (int is_png = 0; is_png <= 1; is_png++) {
        for (size_t k = 0; k < sizeof damage / sizeof *damage; k++) {
            Bytes exif = exif_for(6, true);
            exif.data[damage[k][0]] = damage[k][1];
            cr_assert_str_eq(squares_shown(&exif, is_png), UPRIGHT[1], "byte %d", damage[k][0]);
        }
        for (size_t count = 0; count < 36; count += 7) {
            Bytes exif = exif_for(6, true);
            exif.count = count;
            cr_assert_str_eq(squares_shown(&exif, is_png), UPRIGHT[1], "%zu bytes", count);
        }
    }
}
