/* Checking one function: cross_space_calls.c reads its assembly, token_checks.c its tokens. */
#ifndef CUSIMCC_FUNCTION_CHECK_H
#define CUSIMCC_FUNCTION_CHECK_H

#include "program.h"

#define NO_EXCEPTIONS "Device code has no exceptions. Return an error code, or use assert."
#define LIMITS_ADVICE                                                                              \
    "Use FLT_MAX, INT_MAX, INFINITY and the like, or build with --expt-relaxed-constexpr."
#define KEEP_ON_DEVICE "Drop the function's __host__, or put this line under #ifdef __CUDA_ARCH__."

/** The function that is being checked. */
typedef struct {
    Program *program;
    const Symbol *function;
    const Declaration *declaration;
    size_t earlier_errors;
    bool on_host, on_device; /**< Which rules apply. Neither, if its space is unknown. */
} Check;

/** Records an error. `action` completes a sentence, as in "the kernel `k` calls ...". */
void report(const Check *check, int line, const char *action, const char *advice);

void report_host_call(const Check *check, const Symbol *callee, int line);
void report_host_variable(const Check *check, const Symbol *variable, int line);

/** Finds the errors that leave no trace in the assembly. */
void check_tokens(const Check *check);

#endif
