/* Looking up the first word of an instruction, such as `ld.global.v4.f32`, in the table. */
#ifndef CUSIM_PTX_OPCODES_H
#define CUSIM_PTX_OPCODES_H

#include "parser.h"

/** Sets the opcode, modifiers, types and shape from `name`. False if it is not simulated. */
bool decode_name(PtxInstruction *instruction);

/** Whether the instruction has a number of operands that its row allows. */
bool has_right_operands(const PtxInstruction *instruction);

#endif
