/* The words for each problem: its name, the counts that show it, and what usually cures it. */
#include <stdlib.h>

#include "base/text.h"
#include "core/support.h"
#include "verdicts.h"

enum { BANK_ROW_BYTES = BANKS * BANK_BYTES };

const char *name_of(ProblemKind kind) {
    static const char *const names[] = {"uncoalesced accesses",
                                        "bank conflicts",
                                        "colliding atomics",
                                        "threads that repeat each other's work",
                                        "loading the same data again",
                                        "single bytes",
                                        "idle lanes",
                                        "a local array too large for registers",
                                        "too small a launch"};
    return names[kind];
}

static double per_request(size_t count, size_t requests) {
    return (double)(size_t)(10.0 * (double)count / (double)requests + 0.5) / 10;
}

static char *excess_of(const CusimCounts *counts, Kind loads, const char *unit) {
    Text text = {0};
    for (Kind kind = loads; kind <= loads + 1; kind++) {
        Use use = use_of(counts, kind);
        if (use.actual > use.least)
            append_text(&text, "%s take %g %s per request, where %g would do. ",
                        kind == loads ? "Loads" : "Stores", per_request(use.actual, use.requests),
                        unit, per_request(use.least, use.requests));
    }
    if (text.length) text.bytes[--text.length] = '\0';
    return text.bytes;
}

char *evidence_for(const Kernel *kernel, const Problem *problem) {
    const CusimCounts *counts = &problem->counts, *all = &kernel->counts;
    switch (problem->kind) {
    case UNCOALESCED:
        return excess_of(counts, GLOBAL_LOAD, "sectors");
    case BANK_CONFLICTS:
        return excess_of(counts, SHARED_LOAD, "wavefronts");
    case COLLIDING_ATOMICS:
        return format("%zu of %zu atomics wait for another lane at the same address.",
                      counts->atomic_collisions, use_of(counts, ATOMIC).actual);
    case REPEATED_WORK:
        return format("Each result is stored %.0f times.", times_stored(all));
    case NO_REUSE:
        return format("The kernel asks for %zu sectors, and only %zu are different.",
                      all->global_load_sectors, all->distinct_load_sectors);
    case SINGLE_BYTES:
        return format("Each lane moves 1 byte per request, and could move 16.");
    case IDLE_LANES:
        return format("%g of a warp's 32 lanes are active per request.",
                      per_request(counts->active_lanes, counts->requests));
    case LARGE_ARRAY:
        return format("`%s` takes %zu bytes in each thread, so it lies in slow local memory.",
                      problem->lines[0]->array_name, problem->lines[0]->array_bytes);
    default:
        return format("It has %zu block%s of %zu thread%s, and a large card has over 100 SMs.",
                      kernel->blocks, kernel->blocks == 1 ? "" : "s", kernel->threads,
                      kernel->threads == 1 ? "" : "s");
    }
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

static const char *cure_for_sectors(const Sample *sample) {
    size_t stride = stride_of(&sample->pattern);
    if (sample->pattern.origin == FRAGMENT)
        return "copy the tiles to shared memory with wide loads, and load the fragments from "
               "there.";
    if (stride == sample->pattern.bytes)
        return "a warp spans several short rows. Make blockDim.x a multiple of 32.";
    if (stride && stride == sample->element_bytes)
        return "keep an array per member, in place of an array of structs.";
    if (stride > SECTOR_BYTES)
        return "let threadIdx.x run along a row, so that neighbouring lanes use neighbouring "
               "elements. If loads and stores cannot both do that, go through a shared tile.";
    if (stride)
        return "let neighbouring lanes use neighbouring elements: step by the number of threads, "
               "or move each thread's run as one float4.";
    return "these addresses are scattered. Order the data or the threads so that a warp's lie "
           "together, or gather them in shared memory first.";
}

// The extra wavefronts of the kernel's requests to `tile`, if each row of `pitch` bytes were longer
// by `padding`. Returns SIZE_MAX if that would misalign one.
static size_t conflicts_with(const Kernel *kernel, const Allocation *tile, size_t pitch,
                             size_t padding) {
    size_t extra = 0;
    for (const Line *line = kernel->lines; line < kernel->lines + kernel->line_count; line++)
        for (Kind kind = SHARED_LOAD; kind <= SHARED_STORE; kind++) {
            if (line->worst[kind].allocation != tile) continue;
            Pattern moved = line->worst[kind].pattern;
            if (padding % moved.bytes != 0 && !moved.is_merged) return SIZE_MAX;
            FOR_EACH_LANE(lane, moved.lanes) {
                moved.addresses[lane] +=
                    (moved.addresses[lane] - (uintptr_t)tile->start) / pitch * padding;
            }
            Cost cost = wavefronts_of(&moved, kind == SHARED_LOAD ? READS : WRITES);
            extra += (cost.actual - cost.least) * use_of(&line->of.counts, kind).requests;
        }
    return extra;
}

// It tries each padding on the recorded requests. A flat array's rows are known only by a stride.
static char *cure_for_banks(const Kernel *kernel, const Sample *sample) {
    const Allocation *tile = sample->allocation;
    size_t stride = stride_of(&sample->pattern), each = larger(tile->element_bytes, 1);
    size_t pitch = tile->row_length               ? tile->row_length * each
                   : stride >= BANK_ROW_BYTES / 2 ? stride
                                                  : 0;
    size_t best = 0, least = pitch ? conflicts_with(kernel, tile, pitch, 0) / 4 + 1 : 0;
    for (size_t padding = each; pitch && padding < BANK_ROW_BYTES; padding += each) {
        size_t conflicts = conflicts_with(kernel, tile, pitch, padding);
        if (conflicts < least) best = padding, least = conflicts;
    }
    if (best && tile->element_bytes)
        return format("pad each row of `%s` by %zu more element%s, to %zu.%s", tile->name,
                      best / each, best == each ? "" : "s", (pitch + best) / each,
                      tile->row_length ? ""
                                       : " In a tree, add element t + half to element t instead.");
    if (best) return format("pad each row by %zu more bytes, to %zu.", best, pitch + best);
    if (!tile->row_length && stride > sample->pattern.bytes && (stride & (stride - 1)) == 0)
        return format("let neighbouring lanes use neighbouring %s",
                      sample->pattern.bytes == 16
                          ? "pieces of 16 bytes."
                          : "elements. In a tree, add element t + half to element t.");
    return format("%s Let neighbouring lanes use neighbouring pieces of a row, or swizzle: keep "
                  "piece p of row r at p ^ (r %% 8), where a piece is the array's widest access.",
                  pitch ? "no padding helps." : "pad each row by the array's widest access.");
}

char *cure_for(const Kernel *kernel, const Problem *problem) {
    static const char *const cures[] = {
        [COLLIDING_ATOMICS] = "combine within the warp or the block first, or keep private copies.",
        [REPEATED_WORK] = "give each thread a result of its own, or let the threads of a warp each "
                          "sum a part. Keep a running sum in a local variable, and store it once.",
        [NO_REUSE] =
            "let the block load a tile to shared memory once, and use it many times. Or let "
            "each thread compute several results from what it has loaded.",
        [SINGLE_BYTES] = "let each lane move 4 or 16 bytes at once, as a uchar4 or a uint4.",
        [IDLE_LANES] = "give the work to neighbouring threads (t < n, not t % k == 0), in blocks "
                       "that are a multiple of 32.",
        [LARGE_ARRAY] =
            "spread the array over the lanes of a warp, or keep it in shared memory. Or "
            "compute its values again where they are needed.",
        [SMALL_LAUNCH] = "share the work among more blocks, of at least 64 threads each. If they "
                         "follow from the input's size, profile a larger input."};
    if (problem->kind == BANK_CONFLICTS) return cure_for_banks(kernel, problem->worst);
    return format("%s", problem->kind == UNCOALESCED ? cure_for_sectors(problem->worst)
                                                     : cures[problem->kind]);
}
