/* Accumulates counts for each call site in a kernel, and sums them by source line. */
#ifndef CUSIM_TALLIES_H
#define CUSIM_TALLIES_H

#include "costs.h"

/** The most wasteful request, kept as an example. */
typedef struct {
    Pattern pattern;
    Cost cost;
    size_t element_bytes;
} Sample;

typedef struct Tally Tally;

typedef struct {
    CusimLineCounts of;
    Sample worst[KINDS];
} Line;

typedef struct {
    Line *lines; /**< From malloc. Sorted by each kernel's first launch, then by line. */
    size_t count;
} Profile;

enum { COUNT_FIELDS = sizeof(CusimCounts) / sizeof(size_t) };

/** Counts a launch. Later counts belong to this kernel. */
void tally_launch(const char *name);

/** The counts for `site`, reached through `calls`. The running thread must be at that site. */
Tally *tally_for(CusimSite site, uint64_t calls);

void tally_request(Tally *tally, RequestCost request_cost, const Pattern *pattern,
                   const Allocation *allocation);
void tally_counts(Tally *tally, const CusimCounts *counts);
void tally_barrier(CusimSite site);

/** The region of the run between cusim_profile_begin() and cusim_profile_end(). */
void begin_region(void);
void end_region(void);

/** The profile of the whole run or of the latest region. Line 0 holds a kernel's launch count. */
Profile profile_of(bool whole_run);

/** The totals of the latest region. This is faster than profile_of(). */
CusimCounts counts_of_region(void);

/** Changes whenever the counts do. */
size_t tally_version(void);

void add_counts(CusimCounts *sum, const CusimCounts *more);

#endif
