#include "tallies.h"

#include <stdlib.h>
#include <string.h>

#include "../runtime/source_lines.h"
#include "../runtime/support.h"
#include "paths.h"

enum { BUCKETS = 1 << 12 };

// Counts are kept for the whole run, and again for the part that the program has asked about.
enum { WHOLE, PART };

typedef struct {
    CusimCounts counts;
    Sample worst[KINDS];
} Sums;

struct Tally {
    const char *kernel;
    uint64_t calls;
    CallStack stack;
    Sums sums[2];
    Tally *next_in_bucket;
};

static Tally **tallies, *buckets[BUCKETS];
static size_t tally_count, version;
static const char *kernel;
static int sums_in_use = 1;

Tally *tally_for(CusimSite site, uint64_t calls) {
    Tally **link = &buckets[mixed(calls, (uintptr_t)site + (uintptr_t)kernel) % BUCKETS];
    for (; *link; link = &(*link)->next_in_bucket)
        if ((*link)->stack.sites[0] == site && (*link)->calls == calls && (*link)->kernel == kernel)
            return *link;
    *link = allocate_zeroed(1, sizeof **link);
    (*link)->kernel = kernel;
    (*link)->calls = calls;
    (*link)->stack = stack_from(site);
    APPEND(tallies, tally_count, *link);
    return *link;
}

void tally_counts(Tally *tally, const CusimCounts *counts) {
    for (int i = 0; i < sums_in_use; i++)
        add_counts(&tally->sums[i].counts, counts);
}

void tally_launch(const char *name) {
    kernel = name;
    version++;
    tally_counts(tally_for(NULL, 0), &(CusimCounts){.launches = 1});
}

void tally_barrier(CusimSite site) {
    tally_counts(tally_for(site, 0), &(CusimCounts){.barriers = 1});
}

static bool is_worse(Cost cost, Cost than) {
    return than.actual == 0 || cost.actual - cost.least > than.actual - than.least;
}

void tally_request(Tally *tally, Price price, const Pattern *pattern,
                   const Allocation *allocation) {
    for (Sums *sums = tally->sums; sums < tally->sums + sums_in_use; sums++) {
        add_price(&sums->counts, price);
        if (is_worse(price.cost, sums->worst[price.kind].cost))
            sums->worst[price.kind] = (Sample){*pattern, price.cost, allocation->element_bytes};
    }
}

void begin_part(void) {
    for (size_t i = 0; i < tally_count; i++)
        tallies[i]->sums[PART] = (Sums){0};
    sums_in_use = 2;
    version++;
}

void end_part(void) {
    sums_in_use = 1;
}

size_t tally_version(void) {
    return version;
}

void add_counts(CusimCounts *sum, const CusimCounts *more) {
    for (size_t i = 0; i < COUNT_FIELDS; i++)
        ((size_t *)sum)[i] += ((const size_t *)more)[i];
}

// Finds the line's row, or makes one in its place.
static Line *row_for(Profile *profile, CusimLineCounts wanted) {
    size_t at = 0;
    while (at < profile->count && strcmp(profile->lines[at].of.kernel, wanted.kernel) != 0)
        at++;
    for (; at < profile->count && strcmp(profile->lines[at].of.kernel, wanted.kernel) == 0; at++) {
        const CusimLineCounts *row = &profile->lines[at].of;
        int order = strcmp(row->file, wanted.file);
        if (order == 0 && row->line == wanted.line) return &profile->lines[at];
        if (order > 0 || (order == 0 && row->line > wanted.line)) break;
    }
    APPEND(profile->lines, profile->count, (Line){0});
    memmove(&profile->lines[at + 1], &profile->lines[at], (profile->count - 1 - at) * sizeof(Line));
    profile->lines[at] = (Line){.of = wanted};
    return &profile->lines[at];
}

Profile profile_of(bool whole_run) {
    CusimSite *sites = allocate_zeroed(tally_count, sizeof *sites);
    size_t site_count = 0;
    for (size_t i = 0; i < tally_count; i++)
        if (tallies[i]->stack.sites[0]) sites[site_count++] = tallies[i]->stack.sites[0];
    look_up_lines(sites, site_count);
    free((void *)sites);

    Profile profile = {0};
    for (size_t i = 0; i < tally_count; i++) {
        const Tally *tally = tallies[i];
        const Sums *sums = &tally->sums[whole_run ? WHOLE : PART];
        if (!sums->counts.requests && !sums->counts.barriers && !sums->counts.launches) continue;
        SourceLine place =
            tally->stack.sites[0] ? line_of(users_site(&tally->stack)) : (SourceLine){"", 0, false};
        Line *line =
            row_for(&profile, (CusimLineCounts){tally->kernel, place.file, place.line, {0}});
        add_counts(&line->of.counts, &sums->counts);
        for (Kind kind = 0; kind < KINDS; kind++)
            if (sums->worst[kind].cost.actual &&
                is_worse(sums->worst[kind].cost, line->worst[kind].cost))
                line->worst[kind] = sums->worst[kind];
    }
    return profile;
}

CusimCounts counts_of_part(void) {
    CusimCounts sum = {0};
    for (size_t i = 0; i < tally_count; i++)
        add_counts(&sum, &tallies[i]->sums[PART].counts);
    return sum;
}
