#include "shadow.h"

#include <stdlib.h>
#include <string.h>

#include "core/support.h"
#include "poison.h"

int full_checks;

static ShadowPage **touched;
static size_t touched_count;

static size_t record_count(const ShadowPage *page) {
    return (size_t)PAGE_BYTES >> page->shift;
}

static void *allocate_records(size_t count, size_t each) {
    track_checker_memory((ptrdiff_t)(count * each));
    return allocate_zeroed(count, each);
}

static void *free_records(void *records, size_t count, size_t each) {
    if (records) track_checker_memory(-(ptrdiff_t)(count * each));
    free(records);
    return NULL;
}

static void touch(ShadowPage *page) {
    if (!page->is_touched) APPEND(touched, touched_count, page);
    page->is_touched = true;
}

// Turns one record per word into one record per byte.
static void *split_words(void *records, size_t each) {
    if (!records) return NULL;
    char *finer = allocate_records(PAGE_BYTES, each);
    for (size_t byte = 0; byte < PAGE_BYTES; byte++)
        memcpy(finer + byte * each, (char *)records + (byte >> WORD_SHIFT) * each, each);
    free_records(records, PAGE_BYTES >> WORD_SHIFT, each);
    return finer;
}

ShadowSpan shadow_span_at(Allocation *allocation, const void *address, size_t bytes) {
    size_t offset = (size_t)((const char *)address - allocation->start);
    ShadowPage *page = &allocation->shadow->pages[offset / PAGE_BYTES];
    if (!page->is_set_up) {
        bool starts_unset = allocation->kind == CUSIM_DEVICE && !allocation->name;
        *page = (ShadowPage){.history = starts_unset ? UNUSED_UNINITIALIZED : UNUSED,
                             .shift = WORD_SHIFT,
                             .is_set_up = true};
    }
    offset %= PAGE_BYTES;
    bytes = smaller(bytes, PAGE_BYTES - offset);
    if (page->shift == WORD_SHIFT && (offset | bytes) % 4 != 0) {
        page->histories = split_words(page->histories, sizeof(HistoryId));
        page->reads = split_words(page->reads, sizeof(AccessRecord));
        page->writes = split_words(page->writes, sizeof(AccessRecord));
        page->shift = 0;
    }
    return (ShadowSpan){page, offset >> page->shift, (offset + bytes) >> page->shift, bytes};
}

static void split_history(ShadowPage *page) {
    page->histories = allocate_records(record_count(page), sizeof(HistoryId));
    for (size_t i = 0; i < record_count(page); i++)
        page->histories[i] = page->history;
}

bool record_use(ShadowSpan span, const NewUse *use, const Allocation *allocation,
                const char *address) {
    ShadowPage *page = span.page;
    HistoryId before = history_at(page, span.first);
    HistoryId after = history_after(before, use, allocation, address, span.bytes);
    bool all_unset = is_uninitialized(before);
    if (!page->histories && (after == before || span.bytes == PAGE_BYTES)) {
        page->history = after;
        return all_unset;
    }
    if (!page->histories) split_history(page);
    touch(page);
    for (size_t i = span.first; i < span.end; i++) {
        if (page->histories[i] != before) {
            before = page->histories[i];
            after = history_after(before, use, allocation, address, span.bytes);
            all_unset &= is_uninitialized(before);
        }
        page->histories[i] = after;
    }
    return all_unset;
}

void record_range(Allocation *allocation, const char *start, size_t bytes, NewUse use) {
    for (size_t done = 0; allocation && done < bytes;) {
        ShadowSpan span = shadow_span_at(allocation, start + done, bytes - done);
        record_use(span, &use, allocation, start + done);
        done += span.bytes;
    }
}

size_t initialized_run_at(Allocation *allocation, const char *start, size_t bytes, bool *unset) {
    *unset = false;
    if (!allocation || allocation->kind != CUSIM_DEVICE) return bytes;
    for (size_t done = 0; done < bytes;) {
        ShadowSpan span = shadow_span_at(allocation, start + done, bytes - done);
        if (done == 0) *unset = is_uninitialized(history_at(span.page, span.first));
        size_t end = span.page->histories ? span.end : span.first + 1;
        for (size_t i = span.first; i < end; i++)
            if (is_uninitialized(history_at(span.page, i)) != *unset)
                return done + ((i - span.first) << span.page->shift);
        done += span.bytes;
    }
    return bytes;
}

AccessRecord *access_records(ShadowPage *page, bool for_reads) {
    AccessRecord **records = for_reads ? &page->reads : &page->writes;
    if (!*records) {
        *records = allocate_records(record_count(page), sizeof(AccessRecord));
        touch(page);
    }
    return *records;
}

static bool has_one_history(const ShadowPage *page) {
    size_t rest = (record_count(page) - 1) * sizeof(HistoryId);
    return memcmp(page->histories, page->histories + 1, rest) == 0;
}

void compact_pages(void) {
    while (touched_count > 0) {
        ShadowPage *page = touched[--touched_count];
        page->is_touched = false;
        page->reads = free_records(page->reads, record_count(page), sizeof(AccessRecord));
        page->writes = free_records(page->writes, record_count(page), sizeof(AccessRecord));
        if (page->histories && has_one_history(page)) {
            page->history = page->histories[0];
            page->histories = free_records(page->histories, record_count(page), sizeof(HistoryId));
        }
        if (!page->histories) page->shift = WORD_SHIFT;
    }
}

void check_new(Allocation *allocation) {
    size_t pages = allocation->bytes / PAGE_BYTES + 1;
    allocation->shadow = allocate_zeroed(1, sizeof(struct Shadow) + pages * sizeof(ShadowPage));
    allocation->shadow->page_count = pages;
    if (is_poisoned_at_first(allocation)) {
        require_host_memory(allocation->bytes);
        poison(allocation->start, allocation->bytes);
    }
}

void check_free(Allocation *allocation) {
    compact_pages();
    for (size_t i = 0; i < allocation->shadow->page_count; i++) {
        ShadowPage *page = &allocation->shadow->pages[i];
        free_records(page->histories, record_count(page), sizeof(HistoryId));
    }
    free(allocation->shadow);
    allocation->shadow = NULL;
}
