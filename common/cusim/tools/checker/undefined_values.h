/*
 * Decides whether an undefined value affects a kernel's result.
 *
 * Correct programs often read an undefined value and discard it. For example, the upper lanes of a
 * warp reduction do. So the checker forks, and each child runs the rest of the block with a
 * different value. The value is used if the children's stores or output differ.
 */
#ifndef CUSIM_UNDEFINED_VALUES_H
#define CUSIM_UNDEFINED_VALUES_H

#include "tools/hooks/listeners.h"

/** True in such a child process. */
extern bool is_test_child;

/** Whether the undefined bytes at `value` are certainly used. Only some blocks are tested. */
bool is_undefined_value_used(CusimSite site, void *value, size_t bytes);

/** Whether they are certainly not used. If a test is inconclusive, both functions return false. */
bool is_undefined_value_discarded(CusimSite site, void *value, size_t bytes);

/** Call in a child process before the running thread writes to global memory. */
void record_test_store(const Access *access);

/** In a child process, prints what the block stored, and exits. */
void end_undefined_value_test(void);

#endif
