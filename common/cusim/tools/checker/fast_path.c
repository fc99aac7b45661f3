/*
 * The hooks for aligned 4-byte accesses, with a fast path that avoids a full check.
 *
 * Nearly all accesses are one of four kinds: the launch's first use of a global word, another read
 * of a global word that the launch does not write, a read of a shared word that was written before
 * the last barrier, or a store to a shared word that no thread has used since that barrier.
 */
#include "bounds.h"
#include "core/support.h"
#include "kernel_accesses.h"
#include "not_finite.h"
#include "spin_loops.h"
#include "tools/hooks/hooks.h"
#include "undefined_values.h"

static inline bool reread_shared(const ShadowPage *page, size_t word, const char *address,
                                 CusimSite site, bool may_record) {
    if (!page->reads || !page->writes) return false;
    uint32_t written = page->writes[word].time;
    AccessRecord *read = &page->reads[word];
    if (written < times.block_began || written >= times.last_barrier ||
        (read->action != READS && read->time >= times.last_barrier))
        return false;
    if (read->time != times.now && !may_record) return false;
    if (read->time != times.now) record_read(read, times.last_barrier, site);
    remember_read(address, site);
    return true;
}

static inline bool refill_shared(const ShadowPage *page, size_t word, CusimSite site) {
    if (!page->reads || !page->writes || page->reads[word].action != READS) return false;
    uint32_t since = larger(times.last_barrier, times.block_began);
    if (page->reads[word].time >= since || page->writes[word].time >= since) return false;
    record_first_access(&page->writes[word], WRITES, site);
    return true;
}

// The launch's first read of this word was already checked against all earlier work.
static inline bool reread_global(const ShadowPage *page, size_t word, CusimSite site) {
    if (page->writes || !page->reads || page->reads[word].time == 0) return false;
    if (page->reads[word].time != times.now) record_read(&page->reads[word], 1, site);
    return true;
}

// No other thread has used this word, so it can race only with earlier queued work.
static inline bool use_global_first(const Allocation *array, const ShadowPage *page, size_t word,
                                    const char *address, Mode mode, CusimSite site) {
    AccessRecord *own = mode == READS ? page->reads : page->writes;
    const AccessRecord *others = mode == READS ? page->writes : page->reads;
    if (!own || own[word].time || (others && others[word].time) || !page->histories ||
        array->kind != CUSIM_DEVICE || is_test_child)
        return false;
    HistoryId *history = &page->histories[word];
    if (mode == READS && is_uninitialized(*history)) return false;
    *history =
        history_after(*history, &(NewUse){checked_work, mode, site, false}, array, address, 4);
    record_first_access(&own[word], mode, site);
    return true;
}

/**
 * Fully checks an access of one of the four kinds, and returns true. Otherwise it does nothing and
 * returns false. If `may_record` is false, it accepts only a repeated read of a shared word, which
 * needs no function call.
 */
static inline __attribute__((always_inline)) bool check_word_fast(const Allocation *array,
                                                                  const char *address, Mode mode,
                                                                  CusimSite site, bool may_record) {
    size_t offset = (size_t)(address - array->start), word = offset % PAGE_BYTES >> WORD_SHIFT;
    const ShadowPage *page = &array->shadow->pages[offset / PAGE_BYTES];
    if (((uintptr_t)address | offset) % 4 != 0 || accesses_until_sample <= 0 ||
        has_deferred_store | accesses_until_bad_index | full_checks || page->shift != WORD_SHIFT)
        return false;
    if (array->kind == CUSIM_SHARED) {
        if (mode == READS ? !reread_shared(page, word, address, site, may_record)
                          : !refill_shared(page, word, site))
            return false;
    } else if ((mode == READS && reread_global(page, word, site)) ||
               use_global_first(array, page, word, address, mode, site)) {
        count_global(mode, 4);
    } else {
        return false;
    }
    accesses_until_sample--;
    return true;
}

// Passes an access that has already been checked on to the profiler's listeners.
static inline __attribute__((always_inline)) void
notify_profilers(const char *address, Mode mode, Allocation *array, Caller caller) {
#pragma GCC unroll 4
    for (int i = 0; i <= SPREAD; i++)
        if (listeners[i].access)
            listeners[i].access(&(Access){address, 4, caller.site, array, caller.stack, mode, 4,
                                          false, COMPILED_CODE});
}

static inline __attribute__((always_inline)) void on_word(const char *address, Mode mode,
                                                          Caller caller) {
    Allocation *array = kernel_is_running ? cached_allocation_at(address, 4, caller.site) : NULL;
    if (!array || !check_word_fast(array, address, mode, caller.site, true))
        return on_word_access(address, mode, caller);
    if (mode == WRITES) watch_store(address, 4, caller.site);
    notify_profilers(address, mode, array, caller);
}

__attribute__((noinline)) static void on_word_read(const char *address, Caller caller) {
    on_word(address, READS, caller);
}

// Rereading a shared tile is the hottest path. It makes only tail calls, so it saves no registers.
EXPORTED void __tsan_read4(const char *address) {
    Caller caller = CALLER;
    Allocation *array = kernel_is_running ? cached_allocation_at(address, 4, caller.site) : NULL;
    if (!array || array->kind != CUSIM_SHARED ||
        !check_word_fast(array, address, READS, caller.site, false))
        on_word_read(address, caller);
    else if (listeners[PROFILER].shared_word_read)
        listeners[PROFILER].shared_word_read(address, array, caller.site);
}

EXPORTED void __tsan_write4(const char *address) {
    on_word(address, WRITES, CALLER);
}
