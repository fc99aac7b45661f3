/* Files as editors save them, made into plain text: no byte order mark, UTF-16 or CRLF. */
#ifndef GRADER_SOURCE_H
#define GRADER_SOURCE_H

#include "grader/support/util.h"

enum { LARGEST_SOURCE = 512 << 10 };

/** The kind of UTF-16 or UTF-32 that a file is in, as iconv names it, or NULL. */
const char *wide_encoding(Text raw);

/** An instructor's file. Stops if it is no text. */
char *read_course_file(const char *path);

/** An answer as UTF-8, with the same line numbers. Sets `*problem` if it cannot be graded. */
const char *read_source(const char *path, const char **problem);

/** The name in the next `#include "NAME"`, or NULL. Moves `*rest` past it. */
const char *next_include(const char **rest);

/** Describes the first typographic quote or dash outside comments and strings, or returns NULL. */
const char *find_typography(const char *source, int *line);

/** The line that defines `function`, or 1. */
int line_of_function(const char *source, const char *function);

#endif
