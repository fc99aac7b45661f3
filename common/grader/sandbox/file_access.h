/* Which files a sandboxed command can open, and the two mechanisms that enforce it. */
#ifndef GRADER_FILE_ACCESS_H
#define GRADER_FILE_ACCESS_H

#include "sandbox.h"

/** The programs, libraries and headers that every command may read. */
List system_paths(void);

/** Appends `bwrap` and the options that show the command only its files. */
void add_bubblewrap_command(List *argv, const Command *command);

/** Restricts this process to the command's files. Returns false if the kernel cannot. */
bool apply_landlock(const Command *command);

#endif
