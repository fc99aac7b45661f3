/*
 * A cooperative launch, whose blocks may wait for each other. They take turns on one host thread:
 * a block runs until it ends, reaches a grid-wide barrier, or has polled a flag for a while.
 */
#ifndef CUSIM_COOPERATIVE_H
#define CUSIM_COOPERATIVE_H

#include "cusim/abi.h"

/** Runs the blocks that have these numbers. */
void run_cooperatively(const CusimLaunch *launch, const size_t *numbers, size_t count);

/** Call after the launch, even if a fault has cut it short. */
void end_cooperative_launch(void);

/** Lets the other blocks run, if the launch is cooperative. */
void yield_to_next_block(void);

#endif
