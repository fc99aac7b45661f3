/**
 * @file
 * Internal functions of the harness library that both back ends use. Harnesses use harness.h.
 */
#ifndef HARNESS_RUNTIME_H
#define HARNESS_RUNTIME_H

#include "../coverage.h"
#include "protocol.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { HARNESS_CASE_BYTES = 300 /**< The longest description of a case. */ };

/** The bits of an output element that nothing has written: a NaN that arithmetic never makes. */
#define HARNESS_UNWRITTEN_BITS 0x7fc5a5a5U

/** Reads the scorer's token and seed. Without them, verdicts are printed for a person to read. */
void harness_read_token(void);

/** Sends one record to the scorer. It is safe in a signal handler. */
void harness_send(RecordKind kind, const char *text);

/** Ends the check as passed, unless a rule for the whole check was broken. */
__attribute__((noreturn)) void harness_pass(void);

/** The description that harness_case() was last given. */
const char *harness_current_case(void);

/** What the harness has chosen for this check, with harness_allow() and similar calls. */
typedef struct {
    unsigned allowed;              /**< The rules that are turned off. */
    const char *forbidden_warning; /**< The kind of warning that fails the check, or "". */
    const char *advised_kind;      /**< The kind of finding that gets other advice, or "". */
    const char *advice;            /**< That advice. */
} HarnessOptions;

/** The options of the running check. */
extern HarnessOptions harness_options;

/** Makes a crash, a time-out or a call of `exit` send the call stack. */
void harness_install_crash_handlers(void);

/** Sends the call stack, in which the scorer finds the student's line. */
void harness_send_call_stack(void);

/** Restarts the random numbers. */
void harness_seed(uint64_t seed);

/** The size of the largest array that the harness has made. */
size_t harness_largest_array_bytes(void);

/** A `memcpy` that the checker sees. It does not see the accesses of this library's C files. */
void harness_checked_copy(void *to, const void *from, size_t bytes);

/** @name What a back end, simulator/ or gpu/, provides
 * @{ */

/** Called once, before the check. */
void harness_backend_start(void);

/** Forgets the work of the last case. Returns a remark to add to the new case's description. */
const char *harness_backend_begin_case(void);

/** The last line of the student's file that launched a kernel in this case, or 0. */
int harness_backend_launch_line(void);

/** Fails if the answer has broken a rule that holds for the whole check. */
void harness_backend_judge_check(void);

/** Lets the checker report what it keeps for the end: leaks, and launches never checked. */
void harness_backend_finish(void);

/** In a dry run, reports its result and ends the process. Elsewhere it does nothing. */
void harness_end_dry_run(void);

/** @} */

#ifdef __cplusplus
}
#endif

#endif
