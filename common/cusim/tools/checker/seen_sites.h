/* A set of call sites. Formatting a warning is slow, so it is done only once for each site. */
#ifndef CUSIM_SEEN_SITES_H
#define CUSIM_SEEN_SITES_H

#include "base/hash_table.h"
#include "cusim/abi.h"

/** Adds `site` to the set, and returns whether it was new. */
static inline bool is_first_time(HashTable *seen, CusimSite site) {
    if (hash_table_get(seen, (uintptr_t)site)) return false;
    hash_table_put(seen, (uintptr_t)site, "seen"); // any value but NULL
    return true;
}

#endif
