/*
 * The PTX of an asm statement, parsed. cusimcc parses it to refuse what is not simulated, and the
 * runtime parses it again when it first runs.
 *
 * Every operand is made of numbered registers. The statement's own %0, %1... come first. Declared
 * registers, special registers and constants get the numbers after those.
 */
#ifndef CUSIM_PTX_PARSER_H
#define CUSIM_PTX_PARSER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "table.h"

#define OPCODE(name, ...) OP_##name,
#define MODIFIER(name) IS_##name,
typedef enum { PTX_INSTRUCTIONS(OPCODE) PTX_HINTS(OPCODE) } Opcode;
typedef enum { PTX_MODIFIERS(MODIFIER) MODIFIER_COUNT } Modifier;

typedef struct {
    enum { NO_TYPE, UNSIGNED, SIGNED, FLOATING } kind;
    uint8_t bits, fraction, count;
} PtxType;

/** A register, `{a, b}`, `a|p`, `[a + offset]`, or `[a, {x, y}]`. */
typedef struct {
    size_t *registers;
    size_t count;
    size_t offset; /**< The register that is added to an address. */
    bool is_vector, is_predicate, is_negated;
} Operand;

enum { MAX_OPERANDS = 8, MAX_TYPES = 4 };

typedef struct {
    Opcode opcode;
    const char *name; /**< As written, with its modifiers. */
    bool has[MODIFIER_COUNT];
    bool is_shared[2]; /**< Of the first and the second state space that it names. */
    PtxType types[MAX_TYPES];
    unsigned m, n, k;
    Operand guard, operands[MAX_OPERANDS]; /**< Those that are absent have no registers. */
    size_t operand_count;
    size_t target; /**< Of a branch: an instruction's index. */
} PtxInstruction;

typedef struct {
    size_t number;  /**< The register's. */
    size_t special; /**< Its place in PTX_SPECIAL_REGISTERS. */
} SpecialRegister;

typedef struct PtxProgram {
    PtxInstruction *instructions;
    uint64_t *initial_values; /**< Of all the registers. */
    SpecialRegister *specials;
    size_t operand_count, instruction_count, register_count, special_count;
    const char *unsupported; /**< The first word that is not simulated, or NULL. */
} PtxProgram;

PtxProgram parse_ptx(const char *text, size_t operand_count);

/** The first architecture that has the instruction, as in table.h. */
int architecture_of(const PtxInstruction *instruction);

#endif
