#include <stdlib.h>

#include "core/support.h"
#include "output.h"

enum { DRAWN_CELLS = 40 };

static int compare_values(const void *left, const void *right) {
    uintptr_t x = *(const uintptr_t *)left, y = *(const uintptr_t *)right;
    return (x > y) - (x < y);
}

static bool is_wanted(const Pattern *pattern, uintptr_t cell) {
    FOR_EACH_LANE(lane, pattern->lanes) {
        uintptr_t start = pattern->addresses[lane] & -(uintptr_t)pattern->bytes;
        if (start <= cell && cell < start + pattern->bytes) return true;
    }
    return false;
}

void draw_sectors(FILE *file, const Pattern *pattern) {
    uintptr_t sectors[WARP_SIZE];
    unsigned count = list_distinct(pattern, pattern->lanes, __builtin_ctz(SECTOR_BYTES), sectors);
    qsort(sectors, count, sizeof *sectors, compare_values);
    unsigned cell = (unsigned)smaller(pattern->bytes, 4);
    unsigned drawn = (unsigned)smaller(count, DRAWN_CELLS * cell / SECTOR_BYTES);
    fputs("    one warp (# is used): ", file);
    for (unsigned i = 0; i < drawn; i++) {
        fputs(i > 0 && sectors[i] > sectors[i - 1] + 1 ? "~[" : "[", file);
        for (unsigned at = 0; at < SECTOR_BYTES; at += cell)
            fputc(is_wanted(pattern, sectors[i] * SECTOR_BYTES + at) ? '#' : '.', file);
        fputc(']', file);
    }
    if (count > drawn) fprintf(file, " and %u more", count - drawn);
    fputc('\n', file);
}

void draw_banks(FILE *file, const Pattern *pattern) {
    unsigned width = (unsigned)larger(pattern->bytes, BANK_BYTES), words_of[BANKS] = {0};
    uintptr_t pieces[WARP_SIZE];
    unsigned count = list_distinct(pattern, pattern->lanes, __builtin_ctz(width), pieces);
    for (unsigned i = 0; i < count; i++)
        for (unsigned at = 0; at < width; at += BANK_BYTES)
            words_of[(pieces[i] * width + at) / BANK_BYTES % BANKS]++;
    fputs("    one warp, words per bank: [", file);
    for (unsigned bank = 0; bank < BANKS; bank++)
        fprintf(file, words_of[bank] ? "%u" : ".", words_of[bank]),
            fputs(bank + 1 < BANKS ? " " : "]\n", file);
}
