#include "seen_sites.h"

// This must not be inline: gcc 15.3 then takes a caller's static table for a constant, and makes it
// read-only.
bool is_first_time(HashTable *seen, CusimSite site) {
    if (hash_table_get(seen, (uintptr_t)site)) return false;
    hash_table_put(seen, (uintptr_t)site, "seen"); // any value but NULL
    return true;
}
