/*
 * Models the accesses that nvcc would optimize away.
 *
 * An earlier request may already have loaded everything that a later one reads. But the compiler
 * can remove the later instruction only if that is always true, not just at an image's edge where
 * indices are clamped. So such requests are counted separately, and are added only if their
 * instruction turns out to be needed.
 */
#ifndef CUSIM_INSTRUCTIONS_H
#define CUSIM_INSTRUCTIONS_H

#include "tallies.h"

typedef struct Instruction Instruction;

/** Finds or creates the instruction with this hash. The running thread must be executing it. */
Instruction *instruction_for(uint64_t hash, CusimSite site);

void count_request(Instruction *instruction, bool is_served, const Pattern *pattern, Mode mode,
                   const Allocation *allocation);

/** Call at the end of a launch. */
void forget_instructions(void);

#endif
