/* Includes the helpers that every part of the grader uses. */
#ifndef GRADER_SUPPORT_H
#define GRADER_SUPPORT_H

#include <err.h>
#include <time.h>

#include "base/memory.h"
#include "files.h"
#include "pattern.h"
#include "unicode.h"

/** The exit status when the machine has failed, so that some answer has no mark. */
enum { EXIT_NOT_GRADED = 3 };

/** These end the program: die() when the machine has failed, refuse() when the input is bad. */
#define die(...) errx(EXIT_NOT_GRADED, "error: " __VA_ARGS__)
#define refuse(...) errx(2, "error: %s", printable(format(__VA_ARGS__), true))

static inline double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
