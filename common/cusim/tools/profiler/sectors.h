/* Which sectors of global memory the launch has loaded, and which it has stored. */
#ifndef CUSIM_SECTORS_H
#define CUSIM_SECTORS_H

#include <stdbool.h>
#include <stdint.h>

/** `sector` is an address divided by 32. Returns whether this is its first load, or first store. */
bool touch_sector(uintptr_t sector, bool is_load);

/** Call at the end of a launch. */
void forget_sectors(void);

#endif
