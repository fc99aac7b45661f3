/* Accumulates counts for each call site in a kernel, and sums them by source line. */
#ifndef CUSIM_TALLIES_H
#define CUSIM_TALLIES_H

#include "core/source_lines.h"
#include "costs.h"

/** The most wasteful request, kept as an example. */
typedef struct {
    Pattern pattern;
    Cost cost;
    const Allocation *allocation;
    size_t element_bytes;
} Sample;

typedef struct Tally Tally;

typedef struct {
    CusimLineCounts of;
    Sample worst[KINDS];
    const char *array_name; /**< Of a large local array that the line declares. */
    size_t array_bytes;
} Line;

/** One kernel, or one instance of a template. */
typedef struct {
    const char *title;      /**< Such as `tiled::multiply<16>`. */
    CusimSite start;        /**< Where its body begins. */
    size_t blocks, threads; /**< Of its launch that had most threads: its blocks, and their size. */
    CusimCounts counts;
    Line *lines; /**< Sorted by file and line. */
    size_t line_count;
} Kernel;

typedef struct {
    Kernel *kernels; /**< In the order of their first launches. */
    size_t count;
} Profile;

enum { COUNT_FIELDS = sizeof(CusimCounts) / sizeof(size_t) };

/** Counts a launch of the kernel that starts at `site`. Later counts belong to it. */
void tally_launch(const char *name, const char *signature, CusimSite site);

/** The counts for `site`, reached through `calls`. The running thread must be at that site. */
Tally *tally_for(CusimSite site, uint64_t calls);

void tally_request(Tally *tally, RequestCost request_cost, const Pattern *pattern,
                   const Allocation *allocation);
void tally_counts(Tally *tally, const CusimCounts *counts);
void tally_barrier(CusimSite site);
void tally_local_array(Tally *tally, const char *name, size_t bytes);

/** The region of the run between cusim_profile_begin() and cusim_profile_end(). */
void begin_region(void);
void end_region(void);

/** The profile of the whole run or of the latest region. `by_name` merges kernels of one name. */
Profile profile_of(bool whole_run, bool by_name);
void free_profile(Profile *profile);

/** The totals of the latest region. This is faster than profile_of(). */
CusimCounts counts_of_region(void);

/** Changes whenever the counts do. */
size_t tally_version(void);

void add_counts(CusimCounts *sum, const CusimCounts *more);

#endif
