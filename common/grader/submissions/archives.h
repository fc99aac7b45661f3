/* Unpacking an untrusted archive. */
#ifndef GRADER_ARCHIVES_H
#define GRADER_ARCHIVES_H

#include "grader/support/support.h"

enum { DEEPEST_FOLDER = 12, DEEPEST_ARCHIVE = 3 };

/** What an archive, with those inside it, may still hold. */
typedef struct {
    long long bytes, entries;
    bool is_download;
    const char *limits; /**< The same in words. */
} Allowance;

/** A whole class has more than one student. */
Allowance allowance_for(bool is_download);

/**
 * Unpacks into `folder`, which is new and empty. Returns NULL, or what is wrong with the archive.
 * It creates no links and allows no `..`, so it writes nowhere else. A link is stored as a named
 * pipe, which is later reported and skipped. Long files are truncated.
 */
const char *unpack(const char *path, const char *folder, Allowance *allowance);

/** A new, private folder, which is removed when the program ends. */
const char *new_unpacking_folder(void);

#endif
