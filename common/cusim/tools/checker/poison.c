#include "poison.h"

#include <string.h>

void poison(char *start, size_t bytes) {
    size_t done = 0;
    for (; done < bytes && done < 64; done++)
        start[done] = poison_for(start + done);
    for (; done < bytes; done *= 2)
        memcpy(start + done, start, done < bytes - done ? done : bytes - done);
}

bool holds_poison(uintptr_t start, size_t bytes) {
    for (uintptr_t word = start / 4 * 4; word < start + bytes; word += 4)
        if (memcmp((const void *)word, &POISON, 4) != 0) return false;
    return true;
}

bool is_still_poison(const Allocation *allocation, const void *address, size_t bytes) {
    uintptr_t at = (uintptr_t)address;
    if (!is_poisoned_at_first(allocation) || !holds_poison(at, bytes)) return false;
    // In millions of random words, one may match by chance, so require a neighbour to match too.
    return allocation->bytes <= 4096 || holds_poison(at + bytes + 3, 1) ||
           (address >= (const void *)(allocation->start + 4) && holds_poison(at - 4, 1));
}
