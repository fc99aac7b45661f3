#include "instructions.h"

#include <stdlib.h>

#include "core/support.h"
#include "paths.h"

struct Instruction {
    Tally *tally;
    bool is_needed;
    CusimCounts redundant; // requests that count only if the instruction is needed
};

static HashTable instructions;

Instruction *instruction_for(uint64_t hash, CusimSite site) {
    Instruction *instruction = hash_table_get(&instructions, hash);
    if (instruction) return instruction;
    instruction = allocate_zeroed(1, sizeof *instruction);
    instruction->tally = tally_for(site, level->calls);
    hash_table_put(&instructions, hash, instruction);
    return instruction;
}

void count_request(Instruction *instruction, bool is_served, const Pattern *pattern, Mode mode,
                   const Allocation *allocation) {
    instruction->is_needed |= !is_served;
    RequestCost request_cost = cost_of_request(pattern, mode, allocation);
    if (instruction->is_needed)
        tally_request(instruction->tally, request_cost, pattern, allocation);
    else
        add_request_cost(&instruction->redundant, request_cost);
}

void forget_instructions(void) {
    for (size_t i = 0; i < instructions.capacity; i++) {
        Instruction *each = instructions.slots[i].value;
        if (each && each->is_needed) tally_counts(each->tally, &each->redundant);
        free(each);
    }
    hash_table_clear(&instructions);
}
