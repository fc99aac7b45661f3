/* Instructions that all the threads of a warp or a warpgroup must execute together. */
#ifndef CUSIM_GATHER_H
#define CUSIM_GATHER_H

#include "block.h"

enum { WARPGROUP_SIZE = 4 * WARP_SIZE };

/**
 * Waits until all `size` threads of the warp or warpgroup have come to `instruction`, each with its
 * `part` of the operands. The last to come gets all the parts, and does the work before any other
 * thread runs again. The others get NULL.
 */
void *const *gather(unsigned size, const void *instruction, void *part, CusimSite site);

#endif
