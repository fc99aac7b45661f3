#include "undefined_values.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/hash_table.h"
#include "core/debugger.h"
#include "core/forked_run.h"
#include "core/kernel_output.h"
#include "core/support.h"

enum { LAST_BLOCKS_TESTED = 4 };

// The first two patterns are very large and very negative, both as a float and as an integer.
// They differ in the lowest bit too, which is all that clang reads of a bool.
// Shared memory may hold anything from an earlier kernel, so it is also tested with NaN (or -1) and
// with 1.
static const uint64_t TEST_PATTERNS[] = {0x4f4f4f4f4f4f4f4f, 0xf0f0f0f0f0f0f0f0, UINT64_MAX, 1};
enum { EXTREME_PATTERNS = 2, ALL_PATTERNS = sizeof TEST_PATTERNS / sizeof *TEST_PATTERNS };

// About 0.75 as a float. A factor of 0 or NaN would hide another undefined value in a product.
enum { MODERATE = 0x3f };

typedef struct {
    CusimSite site;
    size_t latest_block, blocks, last_blocks;
} ReadSite;

typedef struct {
    const char *address;
    size_t bytes;
} Store;

bool is_test_child;

static ReadSite *read_sites;
static Store *stores;
static size_t read_site_count, store_count, block_number = 1;
static size_t cleared_block;  // all of its undefined values are known to be discarded
static size_t suspect_block;  // one of its undefined values may be used
static CusimSite tested_site; // NULL for all of them
static uint64_t test_pattern;

// A test takes milliseconds, and most blocks behave alike. So test the 1st, 2nd, 33rd, 1025th...
// block that reaches the site, and the last block of the grid.
static bool should_test(CusimSite site) {
    size_t at = 0;
    while (at < read_site_count && read_sites[at].site != site)
        at++;
    if (at == read_site_count) APPEND(read_sites, read_site_count, (ReadSite){site, 0, 0, 0});
    ReadSite *read_site = &read_sites[at];
    if (read_site->latest_block == block_number) return false;
    read_site->latest_block = block_number;
    size_t earlier = read_site->blocks++;
    bool is_last = blockIdx.x + 1 == gridDim.x && blockIdx.y + 1 == gridDim.y;
    return earlier == 0 || ((earlier & (earlier - 1)) == 0 && __builtin_ctzl(earlier) % 5 == 0) ||
           (is_last && read_site->last_blocks++ < LAST_BLOCKS_TESTED);
}

// Forks and waits for the child. In the child it returns at once, with is_test_child set.
static Outcome try_with(CusimSite site, uint64_t bits, int seconds) {
    Outcome outcome = {0};
    if (is_test_child || !fork_and_run_ahead(seconds, &outcome)) return outcome;
    stop_looking_ahead();
    is_test_child = true;
    tested_site = site;
    test_pattern = bits;
    return outcome;
}

typedef enum { DISCARDED, USED, UNKNOWN } Verdict;

static Verdict compare_outcomes(CusimSite site, size_t tries) {
    Outcome zero = try_with(site, 0, 1);
    if (!zero.has_finished) return UNKNOWN;
    for (size_t i = 0; i < tries; i++) {
        Outcome other = try_with(site, TEST_PATTERNS[i], 4); // a huge loop bound makes it time out
        if (!other.has_started || (other.has_finished && other.digest == zero.digest)) continue;
        // Repeat the first run: a kernel that reads the clock gives a different result every time.
        Outcome again = try_with(site, 0, 4);
        return again.has_finished && again.digest == zero.digest ? USED : UNKNOWN;
    }
    return DISCARDED;
}

// Most blocks use none of their undefined values, and one test of them all shows that.
static Verdict test_site(CusimSite site, size_t tries) {
    if (!should_test(site) || cleared_block == block_number) return DISCARDED;
    if (suspect_block != block_number) {
        bool is_clear = compare_outcomes(NULL, tries) == DISCARDED;
        *(is_clear ? &cleared_block : &suspect_block) = block_number;
        if (is_clear || is_test_child) return DISCARDED;
    }
    return compare_outcomes(site, tries);
}

// In a test of all sites, each gets its own low bits, so that two values do not cancel. In a test
// of one, the others get a moderate value, since a NaN there would hide the difference.
static Verdict test_value(CusimSite site, void *value, size_t bytes, size_t tries) {
    Verdict verdict = is_test_child ? DISCARDED : test_site(site, tries);
    if (!is_test_child) return verdict;
    bool varies = !tested_site && test_pattern == TEST_PATTERNS[0];
    uint64_t bits =
        test_pattern ^ (varies ? hash_combine(0, (uintptr_t)site) & 0x000f000f000f000e : 0);
    for (size_t i = 0; i < bytes; i++)
        ((unsigned char *)value)[i] =
            !tested_site || site == tested_site ? (unsigned char)(bits >> i % 8 * 8) : MODERATE;
    return DISCARDED;
}

bool is_undefined_value_used(CusimSite site, void *value, size_t bytes) {
    return test_value(site, value, bytes, EXTREME_PATTERNS) == USED;
}

bool is_undefined_value_discarded(CusimSite site, void *value, size_t bytes) {
    memset(value, MODERATE, bytes);
    return test_value(site, value, bytes, ALL_PATTERNS) == DISCARDED;
}

void record_test_store(const Access *access) {
    APPEND(stores, store_count, (Store){access->address, access->bytes});
}

void end_undefined_value_test(void) {
    block_number++;
    if (!is_test_child) return;
    flush_kernel_output();
    for (size_t i = 0; i < store_count; i++) {
        fwrite(&stores[i], sizeof *stores, 1, stdout);
        fwrite(stores[i].address, 1, stores[i].bytes, stdout);
    }
    fflush(stdout);
    _exit(0);
}
