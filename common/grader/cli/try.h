/* `make try`: a student runs their own answer, and sees what it prints. */
#ifndef GRADER_TRY_H
#define GRADER_TRY_H

#include "grader/scoring/judge.h"

/**
 * Runs the checks on the answer in `folder`, up to the first that fails, and returns an exit
 * status. With `in_gdb`, that check is then run in gdb.
 */
int try_answer(const char *name, const char *folder, bool in_gdb, const Settings *settings);

#endif
