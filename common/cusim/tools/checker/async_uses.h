/*
 * Finds uses of bytes that an asynchronous copy or a wgmma has not finished with.
 *
 * To the race checker, such an operation is an access when it begins, and again when it is waited
 * for. In between, its bytes are marked.
 */
#ifndef CUSIM_ASYNC_USES_H
#define CUSIM_ASYNC_USES_H

#include "race_advice.h"

/** The number of pieces in flight. */
extern size_t async_use_count;

/** Call before an access to shared memory, and to a local variable, while any are. */
void check_async_use(const Access *access);
void check_accumulator_use(const Access *access);

/** Stops the program if an asynchronous operation is one side of the race. */
void report_if_async_race(const Race *race);

/** Call when a block ends. */
void forget_async_uses(void);

#endif
