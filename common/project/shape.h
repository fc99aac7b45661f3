/**
 * @file
 * Reading and writing a project's SIZE: a count such as `64M`, or a shape such as `4093x4099`.
 *
 * A shape is an array of #MAX_SIDES lengths, in the order in which they are typed. Unused sides
 * are 0.
 */
#pragma once

#include "../size.h"

#define MAX_SIDES 3 /**< A matrix product has three: M, K and N. */

/** Returns how many sides `shape` has. */
static inline int side_count(const size_t shape[]) {
    int count = 0;
    while (count < MAX_SIDES && shape[count] != 0)
        count++;
    return count;
}

/** Gives `shape` `count` sides of the same `length`. */
static inline void set_equal_sides(size_t shape[], int count, size_t length) {
    for (int k = 0; k < MAX_SIDES; k++)
        shape[k] = k < count ? length : 0;
}

/** Reads the `length` characters at `text` as one side. Returns NULL, or what is wrong. */
static inline const char *parse_side(const char *text, size_t length, size_t *side) {
    char *word = strndup(text, length);
    const char *problem = word ? parse_size(word, COUNTS_ELEMENTS, side) : "no memory is left";
    free(word);
    return problem;
}

/** Reads `count` sizes joined by `x`, or one size for all sides. Returns NULL, or what is wrong. */
static inline const char *parse_shape(const char *text, int count, size_t shape[]) {
    static const char *const expected[] = {"", "it must be one number",
                                           "it must be two numbers joined by x, or one for both",
                                           "it must be three numbers joined by x, or one for all"};
    set_equal_sides(shape, 0, 0);
    int found = 0;
    do {
        if (found == count) return expected[count];
        size_t length = strcspn(text, "xX");
        const char *problem = parse_side(text, length, &shape[found++]);
        if (problem) return problem;
        text += length;
    } while (*text++ != '\0');
    if (found == 1) set_equal_sides(shape, count, shape[0]);
    if (side_count(shape) != count) return expected[count];

    for (int k = 0; k < MAX_SIDES; k++) // any two sides may form a matrix
        if (multiply_or_max(shape[k], shape[(k + 1) % MAX_SIDES]) > LARGEST_SIZE)
            return "it is too large: its bytes would overflow 64 bits";
    return NULL;
}

/** Writes a shape in a form that parse_shape() reads back: `4093x4099`, or `1000`. */
static inline ShortText format_shape(const size_t shape[]) {
    ShortText out = {""};
    for (int k = 0, used = 0; k < side_count(shape); k++)
        used += snprintf(out.text + used, sizeof out.text - used, k ? "x%zu" : "%zu", shape[k]);
    return out;
}
