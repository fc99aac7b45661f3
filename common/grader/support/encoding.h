/* Turning bytes into UTF-8, and back. */
#ifndef GRADER_ENCODING_H
#define GRADER_ENCODING_H

#include "base/text.h"

/** Calls iconv. The result has no bytes if `text` is not valid in `from`, or does not fit `to`. */
Text convert(Text text, const char *from, const char *to);

/** The encoding that a UTF-16 byte order mark at the start of `bytes` declares, or NULL. */
const char *declared_encoding(Text bytes);

/** The encoding of a table or a file name, or NULL if it is none that the grader reads. */
const char *encoding_of(Text bytes);

/** A file name in composed UTF-8. */
const char *decode_name(const char *name);

#endif
