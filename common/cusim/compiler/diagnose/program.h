/*
 * Finds errors that nvcc would give and g++ does not, by joining a file's declarations with its
 * assembly. Where it cannot be sure, it accepts the code.
 *
 * These rules are frozen: fix one that refuses valid code, but add no more.
 */
#ifndef CUSIMCC_PROGRAM_H
#define CUSIMCC_PROGRAM_H

#include "assembly.h"

typedef struct {
    const char *file;
    int line;
    const char *message, *advice;
} Error;

typedef struct {
    const Source *source;
    Declarations declarations;
    Assembly assembly;
    bool is_relaxed;     /**< --expt-relaxed-constexpr: both sides may call a constexpr function. */
    bool is_relocatable; /**< -rdc=true: kernels may call a part of the runtime. */
    Error *errors;
    size_t error_count;
} Program;

/** Sets each symbol's execution space and declaration. */
void find_execution_spaces(Program *program);

/** Whether the declaration is outside the system's headers. */
bool is_user_code(const Program *program, const Declaration *declaration);

/** Finds host code that uses device functions or variables, and the reverse. */
void check_cross_space_calls(Program *program);

/** Finds kernels with too much shared memory, and files with too much constant memory. */
void check_resources(Program *program);

/** The table that the runtime's kernels.c reads, as assembly to append to `final`. */
Text kernel_table(const Program *program, const Assembly *final);

/** Records an error on a line of the file that has token `at`, unless that line already has one. */
void add_error(Program *program, size_t at, int line, const char *message, const char *advice);

/** If there are errors, prints them and exits. */
void exit_on_errors(Program *program);

#endif
