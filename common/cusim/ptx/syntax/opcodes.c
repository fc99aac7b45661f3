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
static bool is_known_shape(const PtxInstruction *instruction) {
    unsigned depth_bits = instruction->k * instruction->types[1].bits;
    if (instruction->opcode == OP_wgmma)
        return instruction->m == 64 && instruction->n % 8 == 0 && instruction->n - 1 < 256 &&
               depth_bits == 256;
    if (instruction->opcode == OP_mma)
        return (instruction->m == 8 || instruction->m == 16) && instruction->n == 8 &&
               instruction->types[1].bits <= 32 && (depth_bits == 128 || depth_bits == 256);
    return instruction->m == 0 ||
           (instruction->m == 8 && instruction->n == 8 && instruction->types[0].bits == 16);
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

int architecture_of(const PtxInstruction *instruction) {
    if (instruction->has[IS_expect_tx]) return 90;
    if (instruction->opcode != OP_mma) return ROWS[instruction->opcode].architecture;
    PtxType input = instruction->types[1];
    if (input.bits == 8) return input.kind == FLOATING ? 89 : instruction->m == 8 ? 75 : 80;
    return input.bits == 16 && input.fraction == 10 && instruction->k == 8 ? 75 : 80;
}
