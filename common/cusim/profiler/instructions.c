#include "instructions.h"

#include <stdlib.h>

#include "../runtime/support.h"
#include "paths.h"

enum { BUCKETS = 1 << 12 };

struct Instruction {
    uint64_t hash;
    Tally *tally;
    bool is_needed;
    CusimCounts put_aside;
    Instruction *next_in_bucket, *older;
};

static Instruction *buckets[BUCKETS], *newest;

Instruction *instruction_for(uint64_t hash, CusimSite site) {
    Instruction **link = &buckets[hash % BUCKETS];
    for (; *link; link = &(*link)->next_in_bucket)
        if ((*link)->hash == hash) return *link;
    *link = allocate_zeroed(1, sizeof **link);
    **link = (Instruction){.hash = hash, .tally = tally_for(site, level->calls), .older = newest};
    return newest = *link;
}

void count_request(Instruction *instruction, bool is_served, const Pattern *pattern, Mode mode,
                   const Allocation *allocation) {
    instruction->is_needed |= !is_served;
    Price price = price_of(pattern, mode, allocation);
    if (instruction->is_needed)
        tally_request(instruction->tally, price, pattern, allocation);
    else
        add_price(&instruction->put_aside, price);
}

void forget_instructions(void) {
    while (newest) {
        Instruction *last = newest;
        if (last->is_needed) tally_counts(last->tally, &last->put_aside);
        buckets[last->hash % BUCKETS] = NULL;
        newest = last->older;
        free(last);
    }
}
