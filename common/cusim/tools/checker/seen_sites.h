/* A set of call sites. Formatting a warning is slow, so it is done only once for each site. */
#ifndef CUSIM_SEEN_SITES_H
#define CUSIM_SEEN_SITES_H

#include <stdbool.h>

#include "base/hash_table.h"
#include "cusim/abi.h"

/** Adds `site` to the set, and returns whether it was new. */
bool is_first_time(HashTable *seen, CusimSite site);

#endif
