#include "downloads.h"

#include "api/calls.h"
#include "base/hash_table.h"
#include "core/support.h"
#include "poison.h"

typedef struct {
    Range range;
    const char *start;
    Allocation source; // a copy, because the original may be freed and reused
    CusimSite site;
} UnsetDownload;

typedef struct {
    Range range;
    Copy copy;
    Work work;
} PageableDownload;

Ranges unset_downloads = {.each = sizeof(UnsetDownload)};
Ranges pageable_downloads = {.each = sizeof(PageableDownload)};

void note_download(const Work *work, const Copy *copy, bool has_unset_bytes) {
    Range range = range_of(copy->to.start, span_of(copy, &copy->to));
    if (has_unset_bytes)
        put_range(
            &unset_downloads,
            &(UnsetDownload){range, copy->to.start, *copy->from.allocation, work->site}.range);
    else if (range.end - range.start == copy->width * row_count(copy)) // no gaps between its rows
        erase_range(&unset_downloads, range);
    if (work->kind == CUSIM_DOWNLOAD && !copy->to.allocation)
        put_range(&pageable_downloads, &(PageableDownload){range, *copy, *work}.range);
}

static void check_is_set(const char *address, size_t bytes, CusimSite site) {
    const UnsetDownload *download = find_range(&unset_downloads, range_of(address, 1));
    if (!download) return;
    Report report = error_at(site, "uninitialized-read",
                             "the host reads element %zu of a download, from device memory "
                             "that nothing had written",
                             (size_t)(address - download->start) / bytes);
    add_note(&report, download->site, "downloaded here");
    add_origin(&report, &download->source);
    stop_at_finding(&report, "Usual cause: a grid with too few threads (round the number of "
                             "blocks up), or a download from the wrong array.");
}

static void warn_of_early_read(const Work *work, CusimSite site) {
    static HashTable warned;
    if (!hash_table_add(&warned, (uintptr_t)site)) return;
    Report report =
        warning_at(site, "missing-sync",
                   "the host reads pageable memory that a download may still be filling");
    add_note(&report, work->site, "%s writes it here, and the host has not waited for that",
             work_phrase(work->kind, work->name, work->ticket).text);
    warn_once(&report, "Usual cause: an Async download taken to be finished when it returns. That "
                       "often holds for pageable memory, but CUDA does not promise it. Synchronize "
                       "the stream first.");
}

static bool lies_between_rows(const Copy *copy, const char *address) {
    size_t offset = (size_t)(address - copy->to.start);
    return offset % copy->to.pitch >= copy->width ||
           (copy->depth > 1 && offset / copy->to.pitch % copy->to.slice_rows >= copy->height);
}

static void check_is_awaited(const char *address, Mode mode, const Work *host_function,
                             CusimSite site) {
    if (all_is_awaited) erase_range(&pageable_downloads, (Range){0, UINTPTR_MAX});
    const PageableDownload *download = find_range(&pageable_downloads, range_of(address, 1));
    if (!download) return;
    Ticket ticket = download->work.ticket;
    if (!clock_covers(&promised_clock, ticket)) {
        if (host_function && clock_covers(host_function->after, ticket)) return;
        if (lies_between_rows(&download->copy, address)) return;
        // A write is not reported: the program may have freed this memory and reused it.
        if (mode == READS) warn_of_early_read(&download->work, site);
    }
    erase_range(&pageable_downloads, download->range);
}

void check_downloaded(const void *address, size_t bytes, Mode mode, const Work *host_function,
                      CusimSite site) {
    // A larger read is a memcpy or a struct copy, which may move uninitialized bytes without using
    // them.
    bool looks_unset = mode == READS && bytes <= 8 && may_hold(&unset_downloads, address) &&
                       holds_poison((uintptr_t)address, bytes);
    if (!looks_unset && !may_hold(&pageable_downloads, address)) return;
    lock_runtime();
    if (looks_unset) check_is_set(address, bytes, site);
    check_is_awaited(address, mode, host_function, site);
    unlock_runtime();
}
