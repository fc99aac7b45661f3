/* Making UTF-8 text safe to print and easy to compare. */
#ifndef GRADER_UNICODE_H
#define GRADER_UNICODE_H

#include "base/text.h"

/** The number of bytes in the UTF-8 character at `text`, or 0 if there is no valid one. */
size_t character_length(const char *text);

/** Replaces invalid bytes and control characters with `?`. */
char *printable(const char *text, bool keep_newlines);

/** The first `lines` lines, each cut to a readable width. */
const char *first_lines(const char *text, int lines);

/** Unicode's composed form (NFC). macOS stores accents and Hangul letters as separate parts. */
const char *composed(const char *text);

/** The compatibility form (NFKC), in which no-break spaces and wide brackets are plain ones. */
const char *normalized(const char *text);

/** A key for comparing names: only the letters and digits, in lower case and without accents. */
const char *folded(const char *text);

#endif
