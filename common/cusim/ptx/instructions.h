/* What the function of an instruction is given, and how it reaches its operands. */
#ifndef CUSIM_PTX_INSTRUCTIONS_H
#define CUSIM_PTX_INSTRUCTIONS_H

#include "async.h"
#include "exec/stops.h"
#include "syntax/parser.h"

/** One thread in an asm statement. */
typedef struct {
    const PtxInstruction *instruction;
    uint64_t *registers;
    void *const *outputs; /**< The variables behind the first registers. */
    size_t output_count, next;
    Place place;
} Ptx;

#define DECLARE_FUNCTION(name, ...) void ptx_##name(Ptx *ptx);
PTX_INSTRUCTIONS(DECLARE_FUNCTION)

#define HAS(ptx, modifier) ((ptx)->instruction->has[IS_##modifier])

static inline const Operand *operand_of(const Ptx *ptx, size_t index) {
    return &ptx->instruction->operands[index];
}

/** A register of an operand. One that the operand lacks reads as 0, and cannot be set. */
static inline uint64_t get_part(const Ptx *ptx, size_t index, size_t part) {
    const Operand *operand = operand_of(ptx, index);
    return part < operand->count ? ptx->registers[operand->registers[part]] : 0;
}

static inline void set_part(const Ptx *ptx, size_t index, size_t part, uint64_t value) {
    const Operand *operand = operand_of(ptx, index);
    if (part < operand->count) ptx->registers[operand->registers[part]] = value;
}

static inline uint64_t get(const Ptx *ptx, size_t index) {
    return get_part(ptx, index, 0);
}

static inline void set_result(const Ptx *ptx, uint64_t value) {
    set_part(ptx, 0, 0, value);
}

static inline bool get_predicate(const Ptx *ptx, size_t index) {
    return (get(ptx, index) & 1) != operand_of(ptx, index)->is_negated;
}

/** The pointer for an operand such as `[%1 + 16]`. */
static inline char *get_address(const Ptx *ptx, size_t index, bool is_shared) {
    uint64_t address = get(ptx, index) + ptx->registers[operand_of(ptx, index)->offset];
    return is_shared ? cusim_from_shared(address) : (char *)address;
}

/** Stops the program unless the operand is a vector of so many registers. */
void require_registers(const Ptx *ptx, size_t index, size_t count);

#endif
