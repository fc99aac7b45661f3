/**
 * @file
 * Reading and writing sizes such as `512M`. Chapter 6 walks through this file.
 */
#pragma once

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KILO ((size_t)1 << 10) /**< The suffix K: 1,024. */
#define MEGA ((size_t)1 << 20) /**< The suffix M: 1,048,576. */
#define GIGA ((size_t)1 << 30) /**< The suffix G: 1,073,741,824. */

/** The largest size we read. Six vectors of so many floats can still be counted in a `size_t`. */
#define LARGEST_SIZE (SIZE_MAX / 32)

/** What a size counts. Only a count of bytes may end in B, as in `8GB`. */
typedef enum { COUNTS_ELEMENTS, COUNTS_BYTES } SizeKind;

/** A size taken apart. It stands for (whole + numerator / denominator) * unit. */
typedef struct {
    size_t whole;       /**< 1 in `1.5M`. */
    size_t numerator;   /**< 5 in `1.5M`. */
    size_t denominator; /**< 10 in `1.5M`. */
    size_t unit;        /**< 1,048,576 in `1.5M`. */
} SizeParts;

/** Returns the smaller of two sizes. */
static inline size_t min_size(size_t x, size_t y) {
    return x < y ? x : y;
}

/** Returns how many pieces of `piece` it takes to cover `total`: a division that rounds up. */
static inline size_t divide_rounding_up(size_t total, size_t piece) {
    return total / piece + (total % piece != 0);
}

/** Returns `x * y`, or `SIZE_MAX` where the product would wrap around. */
static inline size_t multiply_or_max(size_t x, size_t y) {
    return y != 0 && x > SIZE_MAX / y ? SIZE_MAX : x * y;
}

/** Reads the digits at `*text` into `*value`, moves `*text` past them, and returns their count. */
static inline size_t read_digits(const char **text, size_t *value) {
    // strtoull would skip spaces and accept a sign, turning "-1" into a huge number.
    if (!isdigit((unsigned char)**text)) return 0;
    char *end;
    *value = strtoull(*text, &end, 10); // the largest value there is, if the digits overflow
    size_t count = (size_t)(end - *text);
    *text = end;
    return count;
}

/** Reads `512`, `1,000,000` or `1_000_000`. Returns NULL, or what is wrong. */
static inline const char *read_whole_part(const char **text, SizeParts *parts) {
    if (**text == '-') return "it cannot be negative";
    size_t leading_digits = read_digits(text, &parts->whole);
    if (leading_digits == 0) return "it must be a number, and start with a digit";

    while (**text == ',' || **text == '_') {
        size_t group = 0;
        ++*text;
        if (read_digits(text, &group) != 3 || leading_digits > 3 || parts->whole == 0)
            return "a comma or _ may only separate thousands; write a fraction with a point";
        parts->whole = min_size(multiply_or_max(parts->whole, 1000), LARGEST_SIZE + 1) + group;
    }
    return NULL;
}

/** Reads the `.5` of `1.5M`, if it is there. Returns NULL, or what is wrong. */
static inline const char *read_fraction(const char **text, SizeParts *parts) {
    if (**text != '.') return NULL;
    ++*text;
    size_t digits = read_digits(text, &parts->numerator);
    if (digits < 1 || digits > 9) return "a point must be followed by 1 to 9 digits";
    // Much of the world writes a thousand as 1.000, so we do not guess what that means.
    if (**text == '\0' || **text == '.') return "a fraction needs K, M or G after it, as in 1.5M";
    while (digits-- > 0)
        parts->denominator *= 10;
    return NULL;
}

/** Reads `K`, `M`, `G`, `Mi` or `e6`, if it is there. Returns NULL, or what is wrong. */
static inline const char *read_unit(const char **text, SizeParts *parts) {
    int letter = toupper((unsigned char)**text);
    if (letter == 'K' || letter == 'M' || letter == 'G') {
        parts->unit = letter == 'K' ? KILO : letter == 'M' ? MEGA : GIGA;
        *text += toupper((unsigned char)(*text)[1]) == 'I' ? 2 : 1;
    } else if (letter == 'E') {
        size_t exponent = 0;
        *text += (*text)[1] == '+' ? 2 : 1;
        if (read_digits(text, &exponent) == 0) return "e must be followed by digits, as in 1e6";
        for (; exponent > 0 && parts->unit != SIZE_MAX; exponent--)
            parts->unit = multiply_or_max(parts->unit, 10);
    }
    return NULL;
}

/** Checks what is left after the number and its unit. Returns NULL, or what is wrong. */
static inline const char *check_ending(const char *rest, SizeKind kind) {
    if (strcmp(rest, "B") == 0 || strcmp(rest, "b") == 0)
        return kind == COUNTS_BYTES ? NULL : "bytes or elements? It counts elements: drop the B";
    if (isspace((unsigned char)*rest)) return "it must be one word, with no space";
    return *rest == '\0' ? NULL : "only K, M or G may follow the number";
}

/** Multiplies the parts out, exactly. Returns NULL, or what is wrong. */
static inline const char *combine_parts(SizeParts parts, SizeKind kind, size_t *size) {
    const char *too_large = "it is too large: its bytes would overflow 64 bits";
    size_t value = multiply_or_max(parts.whole, parts.unit);
    if (value > LARGEST_SIZE || parts.unit == SIZE_MAX) return too_large;

    // Cancel the tens first, so that the next product cannot overflow.
    for (; parts.denominator > 1 && parts.unit % 10 == 0; parts.denominator /= 10)
        parts.unit /= 10;
    size_t fraction = parts.numerator * parts.unit;
    if (kind == COUNTS_ELEMENTS && fraction % parts.denominator != 0)
        return "it is not a whole number of elements";
    value += fraction / parts.denominator;

    if (value > LARGEST_SIZE) return too_large;
    if (value == 0) return "it cannot be zero";
    *size = value;
    return NULL;
}

/**
 * Reads a size: `512M`, `512m`, `512Mi`, `1.5M`, `1e6`, `1,000,000` or `1_000_000`.
 *
 * @return NULL, with the value in `*size`; or the reason for refusing, with `*size` untouched.
 */
static inline const char *parse_size(const char *text, SizeKind kind, size_t *size) {
    SizeParts parts = {0, 0, 1, 1};
    const char *problem = read_whole_part(&text, &parts);
    if (!problem) problem = read_fraction(&text, &parts);
    if (!problem) problem = read_unit(&text, &parts);
    if (!problem) problem = check_ending(text, kind);
    if (!problem) problem = combine_parts(parts, kind, size);
    return problem;
}

/** A short string that is returned by value, so that one printf can use several. */
typedef struct {
    char text[96]; /**< The characters, ending in a zero byte. */
} ShortText;

/** Writes a count exactly, in a form that parse_size() reads back: `512M`, or `1000`. */
static inline ShortText format_size(size_t count) {
    static const char *const suffixes[] = {"", "K", "M", "G"};
    int power = 0;
    for (; power < 3 && count != 0 && count % KILO == 0; power++)
        count /= KILO;
    ShortText out;
    snprintf(out.text, sizeof out.text, "%zu%s", count, suffixes[power]);
    return out;
}

/** Writes a number of bytes for a person to read: `9.38 GiB`. */
static inline ShortText format_bytes(size_t bytes) {
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB"};
    double value = (double)bytes;
    int power = 0;
    for (; power < 4 && value >= 1024; power++)
        value /= 1024;
    ShortText out;
    snprintf(out.text, sizeof out.text, "%.*f %s", power == 0 ? 0 : 2, value, units[power]);
    return out;
}

/** Rounds a count down to a whole number of K or M, for a size that someone will retype. */
static inline size_t round_size_down(size_t count) {
    size_t unit = count >= 4 * MEGA ? MEGA : count >= 4 * KILO ? KILO : 1;
    return count / unit * unit;
}
