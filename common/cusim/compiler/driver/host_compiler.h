/* Command lines for the host's compiler. */
#ifndef CUSIMCC_HOST_COMPILER_H
#define CUSIMCC_HOST_COMPILER_H

#include "flags.h"
#include "process.h"

typedef enum { CUDA, C, CXX, NOT_SOURCE } Language;

#ifdef __clang__
enum { IS_CLANG = true };
#else
enum { IS_CLANG = false };
#endif

extern Flags flags;
extern char *library; /**< The folder with the simulator's headers and objects. */

char *find_library(void);

/** The start of a command that runs the compiler with which cusimcc itself was built. */
List host_compiler(Language language);

const char *standard_flag(void);
void add_preprocessor_flags(List *command, Language language);
void add_dependency_flags(List *command);
void add_code_flags(List *command);

#endif
