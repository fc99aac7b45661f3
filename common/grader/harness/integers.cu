// This file is compiled with the checks on, so that the checker sees how it reads an answer's
// output.
#include "integers.h"

#include <limits.h>
#include <string.h>

enum { UNWRITTEN_BYTE = 0x5a, UNWRITTEN_INT = 0x5a5a5a5a };

int *harness_ints(size_t count, int low, int high) {
    int *values = (int *)harness_alloc(count * sizeof(int), HARNESS_PAGEABLE);
    for (size_t i = 0; i < count; i++)
        values[i] = (int)(low + (long long)harness_between(0, (size_t)((long long)high - low)));
    return values;
}

int *harness_extreme_ints(size_t count) {
    static const int extremes[] = {INT_MIN, INT_MAX, 0, -1, 1, INT_MIN + 1, INT_MAX - 1};
    int *values = harness_ints(count, INT_MIN, INT_MAX);
    for (size_t i = 5; i < count; i += 16)
        values[i] = extremes[i / 16 % (sizeof extremes / sizeof *extremes)];
    return values;
}

int *harness_int_output(size_t count) {
    return (int *)harness_pixel_output(count * sizeof(int));
}

void expect_ints(const char *name, const int *got, const int *want, size_t count) {
    size_t wrong = 0, first = 0;
    for (size_t i = 0; i < count; i++)
        if (got[i] != want[i] && wrong++ == 0) first = i;
    if (wrong == 0) return;
    if (got[first] == UNWRITTEN_INT)
        harness_fail("%zu of %zu elements of %s are wrong. The first, %s[%zu], was never written.",
                     wrong, count, name, name, first);
    harness_fail("%zu of %zu elements of %s are wrong. The first, %s[%zu], is %d; it should be %d.",
                 wrong, count, name, name, first, got[first], want[first]);
}

unsigned char *harness_pixels(size_t count) {
    unsigned char *pixels = harness_pixel_output(count);
    for (size_t i = 0; i < count; i++)
        pixels[i] = (unsigned char)harness_random();
    return pixels;
}

unsigned char *harness_pixel_output(size_t count) {
    return (unsigned char *)memset(harness_alloc(count, HARNESS_PAGEABLE), UNWRITTEN_BYTE, count);
}

void expect_pixels(const char *name, const unsigned char *got, const unsigned char *want,
                   size_t width, size_t height) {
    size_t wrong = 0, first = 0;
    for (size_t i = 0; i < width * height; i++)
        if (got[i] != want[i] && wrong++ == 0) first = i;
    if (wrong > 0)
        harness_fail("%zu of %zu pixels of %s are wrong; the first is in column %zu of row %zu. It "
                     "is %d, and should be %d.",
                     wrong, width * height, name, first % width, first / width, got[first],
                     want[first]);
}
