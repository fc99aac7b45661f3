/* Moving matrices to and from the registers of an asm statement, for mma.sync and wgmma. */
#ifndef CUSIM_PTX_MMA_H
#define CUSIM_PTX_MMA_H

#include "instructions.h"
#include "matrices.h"

/** Fills `rows` rows of the factor from `first` on, from operand `index` of a warp's `lanes`. */
void read_registers(Ptx *const *lanes, size_t index, const Factor *factor, unsigned first,
                    unsigned rows);

/**
 * Sets operand 0 of a warp's `lanes` to `product` plus the sums in operand `index`, whose type is
 * `from`. An `index` past the operands adds nothing.
 */
void write_sums(Ptx *const *lanes, const float *product, unsigned rows, size_t index, PtxType from);

#endif
