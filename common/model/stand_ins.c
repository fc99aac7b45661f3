#include "stand_ins.h"

#include <stdbool.h>
#include <string.h>

#include "files.h"

typedef struct {
    unsigned first, last;
} Range;

// What Unicode 15 and 16 added. Debian 12's PCRE2 has the tables of Unicode 14.
static const Range NEW_LETTERS[] = {
    {0x1c89, 0x1c8a},   {0xa7cb, 0xa7cd},   {0xa7da, 0xa7dc},   {0x105c0, 0x105f3},
    {0x10d4a, 0x10d65}, {0x10d6f, 0x10d85}, {0x10ec2, 0x10ec4}, {0x1123f, 0x11240},
    {0x11380, 0x11389}, {0x1138b, 0x1138b}, {0x1138e, 0x1138e}, {0x11390, 0x113b5},
    {0x113b7, 0x113b7}, {0x113d1, 0x113d1}, {0x113d3, 0x113d3}, {0x11bc0, 0x11be0},
    {0x11f02, 0x11f02}, {0x11f04, 0x11f10}, {0x11f12, 0x11f33}, {0x1342f, 0x1342f},
    {0x13441, 0x13446}, {0x13460, 0x143fa}, {0x16100, 0x1611d}, {0x16d40, 0x16d6c},
    {0x18cff, 0x18cff}, {0x1b132, 0x1b132}, {0x1b155, 0x1b155}, {0x1df25, 0x1df2a},
    {0x1e030, 0x1e06d}, {0x1e4d0, 0x1e4eb}, {0x1e5d0, 0x1e5ed}, {0x1e5f0, 0x1e5f0},
    {0x2b739, 0x2b739}, {0x2ebf0, 0x2ee5d}, {0x31350, 0x323af}, {0, 0}};
static const Range NEW_NUMBERS[] = {{0x10d40, 0x10d49},
                                    {0x116d0, 0x116e3},
                                    {0x11bf0, 0x11bf9},
                                    {0x11f50, 0x11f59},
                                    {0x16130, 0x16139},
                                    {0x16d70, 0x16d79},
                                    {0x1ccf0, 0x1ccf9},
                                    {0x1d2c0, 0x1d2d3},
                                    {0x1e4f0, 0x1e4f9},
                                    {0x1e5f1, 0x1e5fa},
                                    {0, 0}};

static bool is_among(const Range *ranges, unsigned code) {
    while (ranges->last && ranges->last < code)
        ranges++;
    return ranges->last && ranges->first <= code;
}

char *with_stand_ins(const char *text, size_t bytes) {
    char *copy = memcpy(resize_array(NULL, bytes, 1), text, bytes);
    for (size_t at = 0; at < bytes; at++) {
        unsigned char lead = (unsigned char)text[at];
        if (lead < 0xe0) continue;
        size_t length = lead < 0xf0 ? 3 : 4;
        unsigned code = lead % 16;
        for (size_t i = 1; i < length; i++)
            code = code << 6 | (unsigned char)text[at + i] % 64;
        const char *stand_in = code == 0x180e ? "\u2060" // only PCRE2 takes it for a space
                               : is_among(NEW_LETTERS, code)
                                   ? (length == 3 ? "\u4e00" : "\U00020000")
                               : is_among(NEW_NUMBERS, code) ? "\U0001d7ce"
                                                             : NULL;
        if (stand_in) memcpy(copy + at, stand_in, length);
    }
    return copy;
}
