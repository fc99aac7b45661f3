/* The text report: the lines where each kernel wastes the most, and the usual cure. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "output.h"

enum { SHOWN_PROBLEMS = 2, SHOWN_COLUMNS = 72, IDLE_LANES = KINDS };

typedef struct {
    size_t requests, actual, least;
} Use;

/** One kind of waste on one line. */
typedef struct {
    const Line *line;
    int kind;
    double share; /**< As a fraction of the kernel's total cost of this kind. */
} Problem;

static Use use_of(const CusimCounts *counts, int kind) {
#define USE(name, unit)                                                                            \
    (Use){counts->name##_requests, counts->name##_##unit, counts->least_##name##_##unit}
    size_t atomics = counts->global_atomics + counts->shared_atomics;
    return kind == GLOBAL_LOAD    ? USE(global_load, sectors)
           : kind == GLOBAL_STORE ? USE(global_store, sectors)
           : kind == SHARED_LOAD  ? USE(shared_load, wavefronts)
           : kind == SHARED_STORE ? USE(shared_store, wavefronts)
           : kind == ATOMIC
               ? (Use){atomics, atomics, atomics - counts->atomic_collisions}
               : (Use){counts->requests, WARP_SIZE * counts->requests, counts->active_lanes};
}

// Returns 0 for small waste, such as from rows that do not start on a sector boundary.
static double share_wasted(const Line *line, const CusimCounts *kernel, int kind) {
    Use use = use_of(&line->of.counts, kind), all = use_of(kernel, kind);
    if (2 * use.actual <= 3 * use.least) return 0;
    size_t full_warp = line->worst[kind % KINDS].pattern.bytes * WARP_SIZE / SECTOR_BYTES;
    if (kind <= GLOBAL_STORE && use.actual <= (full_warp + 1) * use.requests) return 0;
    if (kind == IDLE_LANES && 5 * all.least >= 2 * all.actual) return 0;
    size_t spent = all.actual + (kind < ATOMIC ? use_of(kernel, kind ^ 1).actual : 0);
    double share = (double)(use.actual - use.least) / (double)spent;
    return share < 0.1 ? 0 : share;
}

// The distance between the first two lanes that differ, if most neighbours are that far apart.
static size_t stride_of(const Pattern *pattern) {
    size_t stride = 0, alike = 0, pairs = 0;
    uintptr_t last = pattern->addresses[__builtin_ctz(pattern->lanes)];
    FOR_EACH_LANE(lane, pattern->lanes) {
        size_t distance = (size_t)labs((long)(pattern->addresses[lane] - last));
        last = pattern->addresses[lane];
        if (stride == 0) stride = distance;
        pairs += distance != 0;
        alike += distance != 0 && distance == stride;
    }
    return 2 * alike > pairs ? stride : 0;
}

static const char *cure_for(int kind, const Sample *sample) {
    if (kind == IDLE_LANES)
        return "give the work to neighbouring threads (t < n, not t % k == 0), in blocks\n"
               "    that are a multiple of 32.";
    if (kind == ATOMIC)
        return "combine within the warp or the block first, or keep private copies.";
    size_t stride = stride_of(&sample->pattern);
    if (kind >= SHARED_LOAD && stride && stride % 64 == 0)
        return "pad each row of the array by one element, so that a column spreads over\n"
               "    the banks. In a tree, fold the upper half onto the lower instead.";
    if (kind >= SHARED_LOAD && stride > sample->pattern.bytes && (stride & (stride - 1)) == 0)
        return "let neighbouring lanes use neighbouring words, as a tree does that adds\n"
               "    element t + half to element t.";
    if (kind >= SHARED_LOAD)
        return "change the array's padding, or the block's shape, until the words that a warp\n"
               "    wants lie in different banks.";
    if (stride == sample->pattern.bytes)
        return "a warp spans several short rows. Make blockDim.x a multiple of 32.";
    if (stride && stride == sample->element_bytes)
        return "keep an array per member, in place of an array of structs.";
    if (stride > SECTOR_BYTES)
        return "let threadIdx.x run along a row, so that neighbouring lanes use neighbouring\n"
               "    elements. If loads and stores cannot both do that, go through a shared tile.";
    if (stride)
        return "let neighbouring lanes use neighbouring elements: step by the number of\n"
               "    threads, or move each thread's run as one float4.";
    return "these addresses are scattered. Order the data or the threads so that a warp's\n"
           "    lie together, or gather them in shared memory first.";
}

// The file may have moved since the program was built, or the program may run somewhere else.
static void quote_source(FILE *file, const CusimLineCounts *place) {
    fprintf(file, "  %s:%d:", place->file, place->line);
    FILE *source = fopen(place->file, "re");
    char *text = NULL;
    size_t room = 0;
    int line = 0;
    while (source && line < place->line && getline(&text, &room, source) > 0)
        line++;
    if (text && line == place->line) {
        const char *start = text + strspn(text, " \t");
        int length = 0;
        while (start[length] && (start[length] == '\t' || !iscntrl((unsigned char)start[length])) &&
               (length < SHOWN_COLUMNS || (start[length] & 0xc0) == 0x80))
            length++;
        fprintf(file, " %.*s%s", length, start, strchr("\r\n", start[length]) ? "" : "...");
    }
    fputc('\n', file);
    free(text);
    if (source) fclose(source);
}

static double per_request(size_t count, size_t requests) {
    return (double)(size_t)(10.0 * (double)count / (double)requests + 0.5) / 10;
}

static const char *cure_of(Problem problem) {
    return problem.line ? cure_for(problem.kind, &problem.line->worst[problem.kind % KINDS]) : NULL;
}

// When two problems have the same cure, the picture and the cure are printed only once.
static void explain(FILE *file, Problem problem, Problem before, Problem after) {
    if (problem.line != before.line) quote_source(file, &problem.line->of);
    Use use = use_of(&problem.line->of.counts, problem.kind);
    const Sample *sample = &problem.line->worst[problem.kind % KINDS];
    if (problem.kind == IDLE_LANES)
        fprintf(file, "    %g of a warp's 32 lanes are active per request\n",
                per_request(use.least, use.requests));
    else if (problem.kind == ATOMIC)
        fprintf(file, "    %zu of %zu atomics wait for another lane at the same address\n",
                use.actual - use.least, use.actual);
    else
        fprintf(file, "    %s %s: %g %s per request where %g would do\n",
                problem.kind < SHARED_LOAD ? "global" : "shared",
                problem.kind % 2 ? "stores" : "loads", per_request(use.actual, use.requests),
                problem.kind < SHARED_LOAD ? "sectors" : "wavefronts",
                per_request(use.least, use.requests));
    if (cure_of(problem) == cure_of(after)) return;
    if (problem.kind < ATOMIC)
        (problem.kind < SHARED_LOAD ? draw_sectors : draw_banks)(file, &sample->pattern);
    fprintf(file, "    Usual cure: %s\n", cure_of(problem));
}

static void write_totals(FILE *file, const CusimCounts *all) {
    static const char *const spaces[][2] = {{"global", "sectors"}, {"shared", "wavefronts"}};
    for (int space = 0; space < 2; space++) {
        Use loads = use_of(all, 2 * space), stores = use_of(all, 2 * space + 1);
        if (loads.requests + stores.requests > 0)
            fprintf(file, " %zu %s requests, %zu %s;", loads.requests + stores.requests,
                    spaces[space][0], loads.actual + stores.actual, spaces[space][1]);
    }
    size_t atomics = all->global_atomics + all->shared_atomics;
    if (atomics) fprintf(file, " %zu atomic%s;", atomics, atomics == 1 ? "" : "s");
    if (all->barriers)
        fprintf(file, " %zu barrier%s;", all->barriers, all->barriers == 1 ? "" : "s");
    if (all->requests)
        fprintf(file, " %zu%% of lanes active\n",
                100 * all->active_lanes / (WARP_SIZE * all->requests));
    else
        fputs(" no use of memory\n", file);
}

static void rank(Problem worst[SHOWN_PROBLEMS], Problem problem) {
    for (int i = 0; i < SHOWN_PROBLEMS; i++) {
        if (problem.share <= worst[i].share) continue;
        Problem lesser = worst[i];
        worst[i] = problem;
        problem = lesser;
    }
}

static void report_kernel(FILE *file, const Line *lines, size_t count) {
    CusimCounts all = {0};
    for (size_t i = 0; i < count; i++)
        add_counts(&all, &lines[i].of.counts);
    Problem worst[SHOWN_PROBLEMS + 1] = {{0}};
    for (size_t i = 0; i < count; i++)
        for (int kind = 0; kind <= IDLE_LANES; kind++)
            rank(worst, (Problem){&lines[i], kind, share_wasted(&lines[i], &all, kind)});
    fputs(lines->of.kernel, file);
    if (all.launches > 1) fprintf(file, " (%zu launches)", all.launches);
    fputs(worst[0].line ? ":" : ": fine.", file);
    write_totals(file, &all);
    for (int i = 0; i < SHOWN_PROBLEMS && worst[i].line; i++)
        explain(file, worst[i], i > 0 ? worst[i - 1] : (Problem){0}, worst[i + 1]);
}

void write_report(FILE *file, const Profile *profile) {
    for (size_t first = 0, end = 0; first < profile->count; first = end) {
        while (end < profile->count &&
               strcmp(profile->lines[end].of.kernel, profile->lines[first].of.kernel) == 0)
            end++;
        report_kernel(file, &profile->lines[first], end - first);
    }
}
