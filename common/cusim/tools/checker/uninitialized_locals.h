/* Finds uses of a kernel's uninitialized local variables. */
#ifndef CUSIM_UNINITIALIZED_LOCALS_H
#define CUSIM_UNINITIALIZED_LOCALS_H

#include "tools/hooks/listeners.h"

/** Call when the running thread copies a struct in which some members hold poison. */
void watch_copied_members(const Access *copy);

#endif
