#include "tallies.h"

#include <stdlib.h>
#include <string.h>

#include "core/source_lines.h"
#include "core/support.h"
#include "paths.h"

// Counts are kept twice: for the whole run, and for the current region.
enum { WHOLE, REGION };

typedef struct {
    CusimCounts counts;
    Sample worst[KINDS];
} Sums;

struct Tally {
    const char *kernel;
    CallStack stack;
    Sums sums[2];
};

static Tally **tallies; // in the order of their first use
static HashTable tallies_by_site;
static size_t tally_count, version;
static const char *kernel;
static int sums_in_use = 1;

Tally *tally_for(CusimSite site, uint64_t calls) {
    uint64_t key =
        hash_combine(hash_combine(hash_combine(0, calls), (uintptr_t)site), (uintptr_t)kernel);
    Tally *tally = hash_table_get(&tallies_by_site, key);
    if (tally) return tally;
    tally = allocate_zeroed(1, sizeof *tally);
    tally->kernel = kernel;
    tally->stack = stack_from(site);
    hash_table_put(&tallies_by_site, key, tally);
    APPEND(tallies, tally_count, tally);
    return tally;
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

void tally_request(Tally *tally, RequestCost request_cost, const Pattern *pattern,
                   const Allocation *allocation) {
    for (Sums *sums = tally->sums; sums < tally->sums + sums_in_use; sums++) {
        add_request_cost(&sums->counts, request_cost);
        if (is_worse(request_cost.cost, sums->worst[request_cost.kind].cost))
            sums->worst[request_cost.kind] =
                (Sample){*pattern, request_cost.cost, allocation->element_bytes};
    }
}

void begin_region(void) {
    for (size_t i = 0; i < tally_count; i++)
        tallies[i]->sums[REGION] = (Sums){0};
    sums_in_use = 2;
    version++;
}

void end_region(void) {
    sums_in_use = 1;
}

size_t tally_version(void) {
    return version;
}

void add_counts(CusimCounts *sum, const CusimCounts *more) {
    for (size_t i = 0; i < COUNT_FIELDS; i++)
        ((size_t *)sum)[i] += ((const size_t *)more)[i];
}

// Finds the row for a source line, or inserts one in sorted order.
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
        const Sums *sums = &tally->sums[whole_run ? WHOLE : REGION];
        if (memcmp(&sums->counts, &(CusimCounts){0}, sizeof(CusimCounts)) == 0) continue;
        SourceLine place =
            tally->stack.sites[0] ? line_of(user_site(&tally->stack)) : (SourceLine){"", 0, false};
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

CusimCounts counts_of_region(void) {
    CusimCounts sum = {0};
    for (size_t i = 0; i < tally_count; i++)
        add_counts(&sum, &tallies[i]->sums[REGION].counts);
    return sum;
}
