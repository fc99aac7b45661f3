#include "opcodes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

#define ROW(name, ...) {__VA_ARGS__},
static const struct {
    const char *start;
    int architecture;
    size_t least_operands, most_operands;
    const char *modifiers;
} ROWS[] = {PTX_INSTRUCTIONS(ROW) PTX_HINTS(ROW)};

#define TYPE_ROW(name, ...) {#name, {__VA_ARGS__}},
static const struct {
    const char *name;
    PtxType type;
} TYPES[] = {PTX_TYPES(TYPE_ROW)};

#define QUOTED(name) #name,
static const char *const MODIFIERS[] = {PTX_MODIFIERS(QUOTED)};

// Takes the longest row that fits, so that `cp.async.bulk` is not a form of `cp.async`. Returns the
// length of its start.
static size_t find_row(PtxInstruction *instruction) {
    size_t longest = 0;
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        size_t length = strlen(ROWS[i].start);
        if (length <= longest || !starts_with(instruction->name, ROWS[i].start) ||
            !strchr(".", instruction->name[length]))
            continue;
        instruction->opcode = (Opcode)i;
        longest = length;
    }
    return longest;
}

static bool read_type(PtxInstruction *instruction, const char *word) {
    size_t used = 0;
    while (used < MAX_TYPES && instruction->types[used].kind)
        used++;
    for (size_t i = 0; used < MAX_TYPES && i < COUNT_OF(TYPES); i++)
        if (strcmp(word, TYPES[i].name) == 0) {
            instruction->types[used] = TYPES[i].type;
            return true;
        }
    return false;
}

// The shape of a matrix instruction is one that matrices.h can multiply.
static bool is_known_shape(const PtxInstruction *is) {
    unsigned depth_bits = is->k * is->types[1].bits;
    if (is->opcode == OP_wgmma)
        return is->m == 64 && is->n % 8 == 0 && is->n - 1 < 256 && depth_bits == 256;
    if (is->opcode == OP_mma)
        return (is->m == 8 || is->m == 16) && is->n == 8 && is->types[1].bits <= 32 &&
               (depth_bits == 128 || depth_bits == 256);
    return is->m == 0 || (is->m == 8 && is->n == 8 && is->types[0].bits == 16);
}

bool decode_name(PtxInstruction *instruction) {
    size_t length = find_row(instruction), spaces = 0;
    char *rest = format("%s", instruction->name + length), *copy = rest;
    bool is_known = length > 0;
    strsep(&rest, ".");
    for (const char *word; is_known && (word = strsep(&rest, "."));) {
        // A count, such as v4, x4 or 2d, only repeats what the operands show.
        if (is_one_of(word, "v2 v4 x1 x2 x4 1d 2d 3d 4d 5d") || read_type(instruction, word) ||
            sscanf(word, "m%un%uk%u", &instruction->m, &instruction->n, &instruction->k) >= 2)
            continue;
        is_known = is_one_of(word, ROWS[instruction->opcode].modifiers);
        if (is_one_of(word, SPACES) && spaces < 2)
            instruction->is_shared[spaces++] = starts_with(word, "shared");
        for (size_t i = 0; i < MODIFIER_COUNT; i++)
            instruction->has[i] |= strcmp(word, MODIFIERS[i]) == 0;
    }
    free(copy);
    return is_known && is_known_shape(instruction);
}

bool has_right_operands(const PtxInstruction *instruction) {
    return instruction->operand_count >= ROWS[instruction->opcode].least_operands &&
           instruction->operand_count <= ROWS[instruction->opcode].most_operands;
}

int architecture_of(const PtxInstruction *is) {
    if (is->has[IS_expect_tx]) return 90;
    if (is->opcode != OP_mma) return ROWS[is->opcode].architecture;
    PtxType input = is->types[1];
    if (input.bits == 8) return input.kind == FLOATING ? 89 : is->m == 8 ? 75 : 80;
    return input.bits == 16 && input.fraction == 10 && is->k == 8 ? 75 : 80;
}
