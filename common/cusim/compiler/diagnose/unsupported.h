/* Naming the part of CUDA that made a file fail to compile. */
#ifndef CUSIMCC_UNSUPPORTED_H
#define CUSIMCC_UNSUPPORTED_H

#include "lex/tokens.h"

/** The feature that an identifier, a header or a library belongs to, or NULL. */
const char *unsupported_feature(const char *name);

/** Exits with a message if the user's code has an identifier of such a feature. */
void name_unsupported_feature(const Source *source);

/** Exits with a message if this header belongs to such a feature. */
void refuse_header(const char *path);

/** Exits with a message if the preprocessor has found such a header of an installed toolkit. */
void refuse_toolkit_headers(const char *preprocessed);

/** Prints the message, and exits with status 69. */
_Noreturn void exit_unsupported(const char *feature, const char *name);

#endif
