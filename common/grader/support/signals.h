/* Postponing Ctrl-C and similar signals, so that reports are saved and temporary files removed. */
#ifndef GRADER_SIGNALS_H
#define GRADER_SIGNALS_H

#include <stdbool.h>

/** Blocks SIGINT, SIGTERM, SIGHUP and SIGPIPE. One that arrives takes effect when we exit. */
void hold_signals(void);

/** Waits until a child process ends, or for that long. Returns true if a held signal came. */
bool wait_for_interruption(long nanoseconds);

/** Calls hold_signals(), and exits if one has arrived. Call it now and then during long work. */
void stop_if_interrupted(void);

#endif
