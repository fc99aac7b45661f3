#include "shadow.h"

#include <stdlib.h>
#include <string.h>

#include "../runtime/support.h"
#include "unset.h"

static Page **touched;
static size_t touched_count;

static size_t record_count(const Page *page) {
    return (size_t)PAGE_BYTES >> page->shift;
}

static void *take(size_t count, size_t each) {
    count_records((ptrdiff_t)(count * each));
    return allocate_zeroed(count, each);
}

static void *drop(void *records, size_t count, size_t each) {
    if (records) count_records(-(ptrdiff_t)(count * each));
    free(records);
    return NULL;
}

static void touch(Page *page) {
    if (!page->is_touched) APPEND(touched, touched_count, page);
    page->is_touched = true;
}

// Turns a record for each word into four.
static void *spread(void *records, size_t each) {
    if (!records) return NULL;
    char *finer = take(PAGE_BYTES, each);
    for (size_t byte = 0; byte < PAGE_BYTES; byte++)
        memcpy(finer + byte * each, (char *)records + (byte >> WORD_SHIFT) * each, each);
    drop(records, PAGE_BYTES >> WORD_SHIFT, each);
    return finer;
}

Piece piece_at(Allocation *allocation, const void *address, size_t bytes) {
    size_t offset = (size_t)((const char *)address - allocation->start);
    Page *page = &allocation->shadow->pages[offset / PAGE_BYTES];
    if (!page->is_set_up) {
        bool starts_unset = allocation->kind == CUSIM_DEVICE && !allocation->name;
        *page = (Page){.history = starts_unset ? UNUSED_AND_UNSET : UNUSED,
                       .shift = WORD_SHIFT,
                       .is_set_up = true};
    }
    offset %= PAGE_BYTES;
    bytes = smaller(bytes, PAGE_BYTES - offset);
    if (page->shift == WORD_SHIFT && (offset | bytes) % 4 != 0) {
        page->histories = spread(page->histories, sizeof(HistoryId));
        page->reads = spread(page->reads, sizeof(Stamp));
        page->writes = spread(page->writes, sizeof(Stamp));
        page->shift = 0;
    }
    return (Piece){page, offset >> page->shift, (offset + bytes) >> page->shift, bytes};
}

static void split_history(Page *page) {
    page->histories = take(record_count(page), sizeof(HistoryId));
    for (size_t i = 0; i < record_count(page); i++)
        page->histories[i] = page->history;
}

bool record_use(Piece piece, const NewUse *use, const Allocation *allocation, const char *address) {
    Page *page = piece.page;
    HistoryId before = history_at(page, piece.first);
    HistoryId after = history_after(before, use, allocation, address, piece.bytes);
    bool all_unset = is_unset(before);
    if (!page->histories && (after == before || piece.bytes == PAGE_BYTES)) {
        page->history = after;
        return all_unset;
    }
    if (!page->histories) split_history(page);
    touch(page);
    for (size_t i = piece.first; i < piece.end; i++) {
        if (page->histories[i] != before) {
            before = page->histories[i];
            after = history_after(before, use, allocation, address, piece.bytes);
            all_unset &= is_unset(before);
        }
        page->histories[i] = after;
    }
    return all_unset;
}

Stamp *stamps_of(Page *page, bool for_reads) {
    Stamp **stamps = for_reads ? &page->reads : &page->writes;
    if (!*stamps) {
        *stamps = take(record_count(page), sizeof(Stamp));
        touch(page);
    }
    return *stamps;
}

static bool has_one_history(const Page *page) {
    size_t rest = (record_count(page) - 1) * sizeof(HistoryId);
    return memcmp(page->histories, page->histories + 1, rest) == 0;
}

void tidy_pages(void) {
    while (touched_count > 0) {
        Page *page = touched[--touched_count];
        page->is_touched = false;
        page->reads = drop(page->reads, record_count(page), sizeof(Stamp));
        page->writes = drop(page->writes, record_count(page), sizeof(Stamp));
        if (page->histories && has_one_history(page)) {
            page->history = page->histories[0];
            page->histories = drop(page->histories, record_count(page), sizeof(HistoryId));
        }
        if (!page->histories) page->shift = WORD_SHIFT;
    }
}

void check_new(Allocation *allocation) {
    size_t pages = allocation->bytes / PAGE_BYTES + 1;
    allocation->shadow = allocate_zeroed(1, sizeof(struct Shadow) + pages * sizeof(Page));
    allocation->shadow->page_count = pages;
    if (is_poisoned_at_first(allocation)) {
        expect_to_use(allocation->bytes);
        poison(allocation->start, allocation->bytes);
    }
}

void check_free(Allocation *allocation) {
    tidy_pages();
    for (size_t i = 0; i < allocation->shadow->page_count; i++) {
        Page *page = &allocation->shadow->pages[i];
        drop(page->histories, record_count(page), sizeof(HistoryId));
    }
    free(allocation->shadow);
    allocation->shadow = NULL;
}
