/*
 * Threads that wait in a loop for memory to change. See cusim_poll().
 *
 * Such a thread must let the other threads of its block run. And a launch runs to its end before
 * the host continues, so a kernel that waits for the host or for later work must be stopped.
 */
#ifndef CUSIM_POLLING_H
#define CUSIM_POLLING_H

#include "cusim/abi.h"

/** The number of host threads that are running blocks. */
extern _Atomic unsigned busy_cores;

/** cusim_poll(), for a read that the program makes at `site`. */
void poll_at(const void *address, size_t bytes, CusimSite site);

/** Call when a block has ended. */
void reset_polling(void);

/** Stops the program, because the running thread would wait at `site` for ever. */
_Noreturn void stop_endless_wait(CusimSite site);

#endif
