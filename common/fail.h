/**
 * @file
 * Ending a program with a message and the right exit status.
 */
#pragma once

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/** The exit status for a bad command line. A wrong result or a failed run is `EXIT_FAILURE`. */
#define EXIT_USAGE 2

/** Prints `error: ` and a printf-style message to standard error, then exits with `status`. */
__attribute__((noreturn, format(printf, 2, 3))) static inline void
exit_with_error(int status, const char *format, ...) {
    fflush(stdout); // keeps earlier output before the error, even in a pipe
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(status);
}

/** For `atexit`: exits with 1 if standard output could not be written, as on a full disk. */
static inline void fail_if_stdout_was_lost(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) return;
    fputs("error: cannot write to standard output; is the disk full?\n", stderr);
    fflush(NULL);
    _Exit(EXIT_FAILURE); // exit() may not be called twice
}
