/**
 * @file
 * Printing bytes that cannot be trusted, such as a model's answer, on a terminal.
 */
#pragma once

#include <stdio.h>
#include <wchar.h>

/** Text that arrives in pieces. Set `file`, and leave the rest 0. */
typedef struct {
    FILE *file;      /**< Where it goes. */
    mbstate_t state; /**< The start of a character whose other bytes have not come yet. */
} SafeText;

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Prints the whole UTF-8 characters that these bytes complete.
 *
 * Invalid bytes, and control codes other than newline and tab, are printed as U+FFFD.
 */
void print_safely(SafeText *text, const char *bytes, size_t count);

/** Prints U+FFFD if the last character is incomplete, and then a newline. */
void end_safe_text(SafeText *text);

#ifdef __cplusplus
}
#endif
