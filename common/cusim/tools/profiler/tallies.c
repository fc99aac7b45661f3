#include "tallies.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "core/support.h"
#include "exec/grid.h"
#include "paths.h"

// Counts are kept twice: for the whole run, and for the current region.
enum { WHOLE, REGION };

typedef struct {
    CusimCounts counts;
    Sample worst[KINDS];
    size_t blocks, threads;
} Sums;

/** A kernel has one tally of its own, for its launches. */
struct Tally {
    const char *name, *signature;
    const char *array_name;
    size_t array_bytes;
    CallStack stack;
    Sums sums[2];
};

static Tally **tallies; // in the order of their first use
static HashTable tallies_by_site;
static size_t tally_count, version;
static const char *kernel_name, *kernel_signature;
static int sums_in_use = 1;

Tally *tally_for(CusimSite site, uint64_t calls) {
    uint64_t key = hash_combine(hash_combine(hash_combine(0, calls), (uintptr_t)site),
                                (uintptr_t)kernel_signature);
    Tally *tally = hash_table_get(&tallies_by_site, key);
    if (tally) return tally;
    tally = allocate_zeroed(1, sizeof *tally);
    tally->name = kernel_name;
    tally->signature = kernel_signature;
    tally->stack = stack_from(site);
    hash_table_put(&tallies_by_site, key, tally);
    APPEND(tallies, tally_count, tally);
    return tally;
}

void tally_counts(Tally *tally, const CusimCounts *counts) {
    for (int i = 0; i < sums_in_use; i++)
        add_counts(&tally->sums[i].counts, counts);
}

void tally_launch(const char *name, const char *signature, CusimSite site) {
    kernel_name = name;
    kernel_signature = signature;
    version++;
    Tally *tally = tally_for(site, 0);
    tally_counts(tally, &(CusimCounts){.launches = 1});
    for (Sums *sums = tally->sums; sums < tally->sums + sums_in_use; sums++)
        if (volume(gridDim) * volume(blockDim) > sums->blocks * sums->threads)
            sums->blocks = volume(gridDim), sums->threads = volume(blockDim);
}

void tally_local_array(Tally *tally, const char *name, size_t bytes) {
    tally->array_name = name;
    tally->array_bytes = bytes;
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
                (Sample){*pattern, request_cost.cost, allocation, allocation->element_bytes};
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

static int argument_length(const char *text) {
    int length = 0;
    for (int depth = 0; text[length] && (depth > 0 || !strchr(";,]", text[length])); length++)
        depth += (strchr("<([", text[length]) != NULL) - (strchr(">)]", text[length]) != NULL);
    return length;
}

// `void tiled::multiply(float*) [with int N = 16; T = float]` gives `tiled::multiply<16, float>`.
static char *title_of(const Tally *tally) {
    char *call = format("%s(", tally->name);
    const char *end = strstr(tally->signature, call);
    free(call);
    const char *start = end ? end : tally->name, *rest = end ? strstr(end, ") [") : NULL;
    while (end && start > tally->signature && !strchr(" })", start[-1]))
        start--;
    start += strspn(start, ":");
    Text title = {0};
    append_text(&title, "%.*s%s", end ? (int)(end - start) : 0, start, tally->name);
    for (const char *sign = "<"; rest && (rest = strstr(rest + 1, " = ")); sign = ", ") {
        int length = argument_length(rest + 3);
        // gcc ends with the typedefs that the parameters use: size_t = long, or float4 = float4.
        if (rest[-2] == '_' || (length < rest - end && !memcmp(rest - length, rest + 3, length)))
            break;
        append_text(&title, "%s%.*s", sign, length, rest + 3);
    }
    if (strchr(title.bytes, '<')) append_text(&title, ">");
    return title.bytes;
}

// Finds the row for a source line, or inserts one in sorted order.
static Line *row_for(Kernel *kernel, CusimLineCounts wanted) {
    size_t at = 0;
    for (; at < kernel->line_count; at++) {
        const CusimLineCounts *row = &kernel->lines[at].of;
        int order = strcmp(row->file, wanted.file);
        if (order == 0 && row->line == wanted.line) return &kernel->lines[at];
        if (order > 0 || (order == 0 && row->line > wanted.line)) break;
    }
    APPEND(kernel->lines, kernel->line_count, (Line){0});
    memmove(&kernel->lines[at + 1], &kernel->lines[at],
            (kernel->line_count - 1 - at) * sizeof(Line));
    kernel->lines[at] = (Line){.of = wanted};
    return &kernel->lines[at];
}

static void add_tally(Kernel *kernel, const Tally *tally, const Sums *sums) {
    add_counts(&kernel->counts, &sums->counts);
    if (sums->counts.launches) {
        kernel->start = tally->stack.sites[0];
        kernel->blocks = sums->blocks;
        kernel->threads = sums->threads;
        return;
    }
    SourceLine place = line_of(user_site(&tally->stack));
    Line *line = row_for(kernel, (CusimLineCounts){tally->name, place.file, place.line, {0}});
    add_counts(&line->of.counts, &sums->counts);
    if (tally->array_name) line->array_name = tally->array_name;
    if (tally->array_name) line->array_bytes = tally->array_bytes;
    for (Kind kind = 0; kind < KINDS; kind++)
        if (sums->worst[kind].cost.actual &&
            is_worse(sums->worst[kind].cost, line->worst[kind].cost))
            line->worst[kind] = sums->worst[kind];
}

// An access in one of CUDA's functions belongs to a caller, so the first callers are needed too.
static void look_up_all_lines(void) {
    enum { CALLERS = 3 };
    CusimSite *sites = allocate_zeroed(CALLERS * tally_count + 1, sizeof *sites);
    size_t count = 0;
    for (int depth = 0; depth < CALLERS; depth++) {
        size_t first = count;
        for (size_t i = 0; i < tally_count; i++) {
            const CallStack *stack = &tallies[i]->stack;
            if (tallies[i]->sums[WHOLE].counts.launches) continue;
            int at = 0;
            while (at < depth && at < stack->count && !line_of(stack->sites[at]).is_user_code)
                at++;
            if (at == depth && depth < stack->count) sites[count++] = stack->sites[depth];
        }
        look_up_lines(sites + first, count - first);
    }
    free((void *)sites);
}

Profile profile_of(bool whole_run, bool by_name) {
    look_up_all_lines();
    Profile profile = {allocate_zeroed(tally_count + 1, sizeof(Kernel)), 0};
    HashTable kernels = {0};
    for (size_t i = 0; i < tally_count; i++) {
        const Tally *tally = tallies[i];
        const Sums *sums = &tally->sums[whole_run ? WHOLE : REGION];
        if (memcmp(&sums->counts, &(CusimCounts){0}, sizeof(CusimCounts)) == 0) continue;
        uint64_t key = by_name ? hash_string(tally->name) : (uintptr_t)tally->signature;
        Kernel *kernel = hash_table_get(&kernels, key);
        if (!kernel) {
            hash_table_put(&kernels, key, kernel = &profile.kernels[profile.count++]);
            kernel->title = title_of(tally);
        }
        add_tally(kernel, tally, sums);
    }
    hash_table_clear(&kernels);
    return profile;
}

void free_profile(Profile *profile) {
    for (size_t i = 0; i < profile->count; i++) {
        free(profile->kernels[i].lines);
        free((char *)profile->kernels[i].title);
    }
    free(profile->kernels);
    *profile = (Profile){0};
}

CusimCounts counts_of_region(void) {
    CusimCounts sum = {0};
    for (size_t i = 0; i < tally_count; i++)
        add_counts(&sum, &tallies[i]->sums[REGION].counts);
    return sum;
}
