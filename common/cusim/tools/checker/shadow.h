/*
 * Shadow memory: the checker's records for each page of an allocation.
 *
 * A page has one record per 4-byte word. After an access to part of a word, it has one per byte.
 * While all of its bytes have the same history, it stores only that one history.
 */
#ifndef CUSIM_SHADOW_H
#define CUSIM_SHADOW_H

#include "memory_limit.h"
#include "stream_races.h"

enum { PAGE_BYTES = 4096, WORD_SHIFT = 2 };

/** One thread's access in the current launch. A time of 0 means no access. See data_races.h. */
typedef struct {
    uint64_t time : 32, thread : 10, action : 3, is_volatile : 1, site : 18;
} AccessRecord;

typedef struct {
    HistoryId history; /**< Of the whole page, while `histories` is NULL. */
    HistoryId *histories;
    AccessRecord *reads, *writes;
    uint8_t shift; /**< A byte's record is number `offset >> shift`. */
    bool is_set_up, is_touched;
} ShadowPage;

struct Shadow {
    size_t page_count;
    ShadowPage pages[];
};

/** The records, all in one page, for a range of bytes. */
typedef struct {
    ShadowPage *page;
    size_t first, end;
    size_t bytes;
} ShadowSpan;

/**
 * The span for as many of the `bytes` at `address` as are in one page. Splits words if necessary.
 */
ShadowSpan shadow_span_at(Allocation *allocation, const void *address, size_t bytes);

static inline HistoryId history_at(const ShadowPage *page, size_t record) {
    return page->histories ? page->histories[record] : page->history;
}

/** Adds `use` to the span's history. Returns whether all of the span was uninitialized. */
bool record_use(ShadowSpan span, const NewUse *use, const Allocation *allocation,
                const char *address);

/** Adds `use` to the histories of these bytes. `allocation` may be NULL. */
void record_range(Allocation *allocation, const char *start, size_t bytes, NewUse use);

/** How many bytes from `start` are all initialized or all uninitialized. `*unset` says which. */
size_t initialized_run_at(Allocation *allocation, const char *start, size_t bytes, bool *unset);

/**
 * The page's read or write records. They are allocated on demand, and last until compact_pages().
 */
AccessRecord *access_records(ShadowPage *page, bool for_reads);

/** Frees the access records, and shrinks each page whose bytes all have the same history again. */
void compact_pages(void);

/** While it is not 0, no access takes the fast path. Whoever adds to it takes that away again. */
extern int full_checks;

#endif
