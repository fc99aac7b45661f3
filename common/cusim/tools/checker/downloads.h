/* Checks the host's reads of downloaded data, which may be uninitialized or not yet complete. */
#ifndef CUSIM_DOWNLOADS_H
#define CUSIM_DOWNLOADS_H

#include "core/ranges.h"
#include "findings.h"

extern Ranges unset_downloads, pageable_downloads;

/** Records what a copy has written to its destination. */
void note_download(const Work *work, const Copy *copy, bool has_unset_bytes);

/** A quick test that needs no lock. If it is false, check_downloaded() would find nothing. */
static inline bool may_be_downloaded(const void *address) {
    return may_hold(&unset_downloads, address) || may_hold(&pageable_downloads, address);
}

/**
 * Checks an access by the host, or by `host_function` if that is not NULL. Takes the lock itself.
 */
void check_downloaded(const void *address, size_t bytes, Mode mode, const Work *host_function,
                      CusimSite site);

#endif
