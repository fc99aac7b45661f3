#include "ranges.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "report.h"
#include "support.h"

// Ranges that overlap count as equal.
static int compare_ranges(const void *left, const void *right) {
    const Range *x = left, *y = right;
    return x->end <= y->start ? -1 : x->start >= y->end;
}

void *find_range(const Ranges *ranges, Range range) {
    if (range.start >= ranges->highest || range.end <= ranges->lowest) return NULL;
    void **found = tfind(&range, &ranges->tree, compare_ranges);
    return found ? *found : NULL;
}

static void add_copy(Ranges *ranges, const Range *record, Range range) {
    if (range.start >= range.end) return;
    Range *copy = memcpy(allocate_zeroed(1, ranges->each), record, ranges->each);
    *copy = range;
    if (!ranges->highest || range.start < ranges->lowest) ranges->lowest = range.start;
    if (range.end > ranges->highest) ranges->highest = range.end;
    if (!tsearch(copy, &ranges->tree, compare_ranges)) stop_too_large();
}

void erase_range(Ranges *ranges, Range range) {
    for (Range *old; (old = find_range(ranges, range));) {
        tdelete(old, &ranges->tree, compare_ranges);
        add_copy(ranges, old, (Range){old->start, range.start});
        add_copy(ranges, old, (Range){range.end, old->end});
        free(old);
    }
    if (!ranges->tree) ranges->highest = 0;
}

void put_range(Ranges *ranges, const Range *record) {
    erase_range(ranges, *record);
    add_copy(ranges, record, *record);
}
