/* Detects a thread that spins in a loop: lets the others run, and reports it if nothing changes. */
#ifndef CUSIM_SPIN_LOOPS_H
#define CUSIM_SPIN_LOOPS_H

#include "data_races.h"

/** Counts down to the next sample of the running thread's accesses. */
extern int accesses_until_sample;

/** Call when another thread starts running. */
void begin_turn(void);

void sample_access(const Access *access);

/** Call before each access. It may run other threads. */
static inline void watch_for_spin(const Access *access) {
    if (--accesses_until_sample < 0) sample_access(access);
}

#endif
