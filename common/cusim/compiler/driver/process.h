/* Running the host's compiler, and the files that pass between its steps. */
#ifndef CUSIMCC_PROCESS_H
#define CUSIMCC_PROCESS_H

#include <sys/types.h>

#include "base/list.h"
#include "base/text.h"

extern bool show_commands;

/** Prints an error of cusimcc itself, and exits. */
PRINTF_LIKE(1) _Noreturn void die(const char *pattern, ...);

/** Runs the command, without a shell, and empties the list. Returns its exit status. */
int run(List *command);

/** The two halves of run(). A silent command's messages are dropped. */
pid_t start(List *command, bool is_silent);
int finish(pid_t child);

/** A new path that ends in `suffix`. The file is removed when the program ends. */
const char *temporary_path(const char *suffix);

/** Writes the text to a new temporary file, and returns its path. */
const char *write_temporary(const char *suffix, Text text);

#endif
