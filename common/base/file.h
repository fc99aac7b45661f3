/* Reading and writing whole files. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "text.h"

/** Reads until the end of the file, or `limit` bytes. On failure `bytes` is NULL and errno is set.
 */
Text read_descriptor(int descriptor, size_t limit);
Text read_file(const char *path, size_t limit);

/** Replaces the file whole or not at all. Returns false, with errno set, on failure. */
bool write_file(const char *path, const char *bytes, size_t length);

#endif
