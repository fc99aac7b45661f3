/*
 * The order that named barriers and mbarriers give. Only some threads take part in them, so each
 * has a vector clock: for every thread, the time before which its accesses are ordered.
 *
 * What one lane has seen counts for its whole warp. This can hide a race, but adds none.
 */
#ifndef CUSIM_PARTIAL_BARRIERS_H
#define CUSIM_PARTIAL_BARRIERS_H

#include "exec/block.h"

/** Whether this launch has used one. */
extern bool has_partial_barriers;

extern uint32_t seen_by_warp[MAX_WARPS][MAX_THREADS];

/** Call when a launch begins. A later block needs no new clocks, since its times are all later. */
void forget_partial_barriers(void);

/** What came before the arrivals is now ordered before every thread that sees this phase. */
void complete_phase(const void *barrier);

#endif
