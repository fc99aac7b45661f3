/* Reading the student's own headers, which an answer includes. */
#ifndef GRADER_HEADERS_H
#define GRADER_HEADERS_H

#include <jansson.h>

/**
 * The text of the answer at `path`, under the key `name`, and of each header that it includes from
 * its own folder or one below, under its path from there. Sets `*problem` if one cannot be used.
 */
json_t *read_with_headers(const char *path, const char *name, const char **problem);

#endif
