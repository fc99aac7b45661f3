/** @file
 * What `make test` tells a test about the build.
 *
 * A variant is "gpu", "sim" (the simulator, fast) or "check" (the simulator, checks on).
 */
#ifndef TESTS_SUPPORT_PROJECT_H
#define TESTS_SUPPORT_PROJECT_H

#include <stdbool.h>

#include "support_command.h"

/** The top of the checkout, as an absolute path. It may hold spaces. */
const char *project_root(void);

/** The back end under test, "gpu" or "sim", which is also a variant. */
const char *test_backend(void);

/** Whether the back end under test is a real GPU. */
bool on_gpu(void);

/** Whether there is a working nvcc, with or without a card. */
bool have_nvcc(void);

/** Whether make was told to use clang as the simulator's compiler. */
bool uses_clang(void);

/** Skips the test unless @p program is on PATH. */
void skip_without(const char *program);

/** The path, from the top of the checkout, of a step or lab that suite.mk lists as a need. */
char *program_path(const char *variant, const char *name);

/** Builds the CUDA file @p source as make builds a step. @p flags may be empty. */
CommandResult compile_cuda(const char *variant, const char *source, const char *program,
                           const char *flags);

/** Builds a copy of @p source in which the one occurrence of @p old_part is replaced.
 * @return the program's path, in the scratch folder
 */
char *compile_changed_copy(const char *variant, const char *source, const char *old_part,
                           const char *new_part);

#endif
