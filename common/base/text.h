/* Formatted strings, and a byte buffer that grows. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/** Lets the compiler check a call like printf's. The format is parameter number `position`. */
#define PRINTF_LIKE(position) __attribute__((__format__(printf, position, (position) + 1)))

/** A buffer that may contain zero bytes. One more zero follows them, unless `bytes` is NULL. */
typedef struct {
    char *bytes;
    size_t length, capacity;
} Text;

void append_bytes(Text *text, const char *bytes, size_t length);
PRINTF_LIKE(2) void append_text(Text *text, const char *pattern, ...);

/** Like sprintf(), into a string from malloc(). A short-lived program need not free it. */
PRINTF_LIKE(1) char *format(const char *pattern, ...);

bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix);

/** Whether `word` is one of `choices`, which are separated by spaces. */
bool is_one_of(const char *word, const char *choices);

#endif
