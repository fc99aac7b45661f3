/**
 * @file
 * A progress line for work that takes a long time.
 */
#pragma once

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

#include "timer.h"

/**
 * Shows `what` and a percentage on standard error, and erases the line once `done` reaches `total`.
 *
 * Call it as often as you like. It prints nothing for quick work, or when no terminal is there.
 */
static inline void show_progress(const char *what, size_t done, size_t total) {
    const double pause_usec = 250e3;
    static double next_usec; // 0 between two pieces of work
    static bool on_screen;

    int error = errno; // the caller may be about to report a failed write
    bool is_terminal = isatty(STDERR_FILENO);
    errno = error;
    if (!is_terminal) return;
    if (done >= total) {
        if (on_screen) fputs("\r\033[K", stderr);
        on_screen = false;
        next_usec = 0;
    } else if (now_usec() >= next_usec) {
        on_screen = next_usec != 0;
        if (on_screen) fprintf(stderr, "\r%s: %zu%%\033[K", what, done / (total / 100 + 1));
        next_usec = now_usec() + pause_usec;
    }
}

/** Shows `what` and how much of it is done at once, for work whose steps take seconds each. */
static inline void show_slow_progress(const char *what, size_t done, size_t total) {
    if (!isatty(STDERR_FILENO)) return;
    fflush(stdout);
    fputs("\r\033[K", stderr);
    if (done < total) fprintf(stderr, "%s: %zu of %zu", what, done, total);
}
