/**
 * @file
 * A picture, in text, of which thread takes which element.
 */
#pragma once

#include "size.h"

/** Draws threads `first` up to `end` of a block, over their elements. A spare one gets a dot. */
static inline void draw_thread_row(size_t block, size_t block_size, size_t first, size_t end,
                                   size_t n) {
    printf("block %-3zu thread ", block);
    for (size_t thread = first; thread < end; thread++)
        printf("%4zu", thread);
    printf("\n          element");
    for (size_t thread = first; thread < end; thread++) {
        size_t i = block * block_size + thread;
        if (i < n)
            printf("%4zu", i);
        else
            printf("   .");
    }
    putchar('\n');
}

/** Prints how many threads have no element and, for up to 128 elements, draws the whole grid. */
static inline void draw_thread_map(size_t n, size_t blocks, size_t block_size) {
    const size_t most_elements = 128, columns = 16;
    printf("spare threads = %zu\n", blocks * block_size - min_size(n, blocks * block_size));
    if (n > most_elements) return;

    putchar('\n');
    for (size_t block = 0; block < blocks; block++) {
        size_t first = 0;
        for (; first < block_size && block * block_size + first < n; first += columns)
            draw_thread_row(block, block_size, first, min_size(first + columns, block_size), n);
        if (first < block_size)
            printf("block %-3zu threads %zu to %zu are all spare\n", block, first, block_size - 1);
    }
    putchar('\n');
}
