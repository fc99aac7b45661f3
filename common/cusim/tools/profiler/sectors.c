#include "sectors.h"

#include "base/hash_table.h"

enum { WORDS = 512, SECTORS = 64 * WORDS };

static HashTable bitmaps;

bool touch_sector(uintptr_t sector, bool is_load) {
    uint64_t *words =
        hash_table_obtain(&bitmaps, sector / SECTORS * 2 + is_load, WORDS * sizeof *words);
    uint64_t *word = &words[sector / 64 % WORDS], bit = 1ULL << sector % 64;
    bool is_new = !(*word & bit);
    *word |= bit;
    return is_new;
}

void forget_sectors(void) {
    hash_table_free_values(&bitmaps);
}
