/* Searching a student's source code, outside its comments and strings. */
#ifndef GRADER_SOURCE_H
#define GRADER_SOURCE_H

#include "grader/support/support.h"
#include "grader/support/text_file.h"

/** The name in the next `#include "NAME"`, or NULL. Moves `*rest` past it. */
const char *next_include(const char **rest);

/** Describes the first typographic quote or dash outside comments and strings, or returns NULL. */
const char *find_typography(const char *source, int *line);

/** The line that defines `function`, or 1. */
int line_of_function(const char *source, const char *function);

#endif
