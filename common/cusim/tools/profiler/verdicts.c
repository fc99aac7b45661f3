#include "verdicts.h"

#include <stdlib.h>

#include "core/support.h"

// A sector weighs 1. An SM moves two of them, or one wavefront, in a cycle.
enum {
    REQUEST_WEIGHT = 2,
    WAVEFRONT_WEIGHT = 2,
    GLOBAL_ATOMIC_WEIGHT = 4,
    BARRIER_WEIGHT = 8,
    MULTIPLY_ADDS_PER_WEIGHT = 1024,
    LANES_PER_SECTOR = 8
};

enum { MANY_TIMES = 4, FEW_REQUESTS = 16 };
static const double LEAST_SHARE = 0.1;

Use use_of(const CusimCounts *counts, Kind kind) {
#define USE(name, unit)                                                                            \
    (Use){counts->name##_requests, counts->name##_##unit, counts->least_##name##_##unit}
    size_t atomics = counts->global_atomics + counts->shared_atomics;
    return kind == GLOBAL_LOAD    ? USE(global_load, sectors)
           : kind == GLOBAL_STORE ? USE(global_store, sectors)
           : kind == SHARED_LOAD  ? USE(shared_load, wavefronts)
           : kind == SHARED_STORE ? USE(shared_store, wavefronts)
                                  : (Use){atomics, atomics, atomics - counts->atomic_collisions};
}

static double cost_of(const CusimCounts *counts, Kind kind) {
    Use use = use_of(counts, kind);
    if (kind <= GLOBAL_STORE) return (double)larger(use.actual, REQUEST_WEIGHT * use.requests);
    if (kind <= SHARED_STORE) return WAVEFRONT_WEIGHT * (double)use.actual;
    return GLOBAL_ATOMIC_WEIGHT * (double)counts->global_atomics +
           (double)counts->shared_atomics / LANES_PER_SECTOR +
           WAVEFRONT_WEIGHT * (double)smaller(counts->shared_atomics, counts->atomic_collisions);
}

static double global_cost(const CusimCounts *counts) {
    return cost_of(counts, GLOBAL_LOAD) + cost_of(counts, GLOBAL_STORE) +
           (double)counts->bulk_copy_sectors;
}

static double shared_cost(const CusimCounts *counts) {
    return cost_of(counts, SHARED_LOAD) + cost_of(counts, SHARED_STORE) +
           BARRIER_WEIGHT * (double)counts->barriers;
}

static double matrix_cost(const CusimCounts *counts) {
    return (double)counts->matrix_multiply_adds / MULTIPLY_ADDS_PER_WEIGHT;
}

double weighted_cost(const CusimCounts *counts) {
    return global_cost(counts) + shared_cost(counts) + cost_of(counts, ATOMIC) +
           matrix_cost(counts) + (double)counts->local_array_accesses / LANES_PER_SECTOR;
}

double whole_cost(const Kernel *kernel) {
    double cost = 0;
    for (size_t i = 0; i < kernel->line_count; i++)
        cost += weighted_cost(&kernel->lines[i].of.counts);
    return cost;
}

double times_loaded(const CusimCounts *counts) {
    return (double)counts->global_load_bytes / SECTOR_BYTES /
           (double)larger(counts->distinct_load_sectors, 1);
}

double times_stored(const CusimCounts *counts) {
    return (double)counts->global_store_bytes / SECTOR_BYTES /
           (double)larger(counts->distinct_store_sectors, 1);
}

// Returns 0 for a small excess, such as from rows that do not start on a sector's boundary.
static double excess(const Line *line, Kind kind) {
    Use use = use_of(&line->of.counts, kind);
    size_t full_warp = line->worst[kind].pattern.bytes * WARP_SIZE / SECTOR_BYTES;
    if (2 * use.actual <= 3 * use.least) return 0;
    if (kind <= GLOBAL_STORE && use.actual <= (full_warp + 1) * use.requests) return 0;
    return cost_of(&line->of.counts, kind) * (double)(use.actual - use.least) / (double)use.actual;
}

static double single_byte_waste(const Line *line, Kind kind) {
    bool is_byte = line->worst[kind].pattern.bytes == 1 && !excess(line, kind);
    return is_byte ? 0.75 * cost_of(&line->of.counts, kind) : 0;
}

// Whole sectors that the warps ask for again. Lanes that read one address share one sector.
static double times_asked(const CusimCounts *counts) {
    return (double)counts->least_global_load_sectors /
           (double)larger(counts->distinct_load_sectors, 1);
}

static bool repeats_work(const CusimCounts *all) {
    return times_stored(all) >= MANY_TIMES && times_loaded(all) >= MANY_TIMES;
}

// The part of a line's cost that a problem's cure would save.
static double waste(const Kernel *kernel, const Line *line, ProblemKind kind) {
    const CusimCounts *counts = &line->of.counts, *all = &kernel->counts;
    double loads = cost_of(counts, GLOBAL_LOAD);
    switch (kind) {
    case UNCOALESCED:
        return excess(line, GLOBAL_LOAD) + excess(line, GLOBAL_STORE);
    case BANK_CONFLICTS:
        return excess(line, SHARED_LOAD) + excess(line, SHARED_STORE);
    case COLLIDING_ATOMICS:
        return excess(line, ATOMIC);
    case REPEATED_WORK:
        return repeats_work(all) ? global_cost(counts) * (1 - 1 / times_stored(all)) : 0;
    case NO_REUSE:
        return times_asked(all) >= MANY_TIMES && times_asked(counts) >= 2 && !repeats_work(all) &&
                       all->shared_load_requests == 0
                   ? (loads - excess(line, GLOBAL_LOAD)) * (1 - 1 / times_asked(counts))
                   : 0;
    case SINGLE_BYTES:
        return single_byte_waste(line, GLOBAL_LOAD) + single_byte_waste(line, GLOBAL_STORE);
    case IDLE_LANES:
        return 5 * all->active_lanes < 2 * WARP_SIZE * all->requests &&
                       3 * counts->active_lanes < 2 * WARP_SIZE * counts->requests
                   ? REQUEST_WEIGHT *
                         ((double)counts->requests - (double)counts->active_lanes / WARP_SIZE)
                   : 0;
    default:
        return (double)counts->local_array_accesses / LANES_PER_SECTOR;
    }
}

static void choose_example(Problem *problem, const Line *line) {
    if (problem->kind > BANK_CONFLICTS) return;
    Kind loads = problem->kind == UNCOALESCED ? GLOBAL_LOAD : SHARED_LOAD;
    problem->worst =
        &line->worst[excess(line, loads) >= excess(line, loads + 1) ? loads : loads + 1];
}

static Problem find_problem(const Kernel *kernel, ProblemKind kind) {
    Problem problem = {.kind = kind};
    double most = 0, whole = whole_cost(kernel), wastes[kernel->line_count + 1];
    for (size_t i = 0; i < kernel->line_count; i++) {
        wastes[i] = waste(kernel, &kernel->lines[i], kind);
        if (wastes[i] > most) most = wastes[i], choose_example(&problem, &kernel->lines[i]);
    }
    for (size_t i = 0; i < kernel->line_count; i++) {
        if (wastes[i] == 0) continue;
        problem.share += wastes[i] / whole;
        add_counts(&problem.counts, &kernel->lines[i].of.counts);
        size_t rank = 0;
        for (size_t other = 0; other < kernel->line_count; other++)
            rank += wastes[other] > wastes[i] || (wastes[other] == wastes[i] && other < i);
        if (rank < MAX_PROBLEM_LINES)
            problem.lines[problem.line_count++] = &kernel->lines[i];
        else
            problem.other_lines++;
    }
    return problem;
}

// So little work, a few requests per warp, costs no more than any launch.
static bool is_brief(const Kernel *kernel) {
    size_t warps = kernel->blocks * round_up(kernel->threads, WARP_SIZE) / WARP_SIZE;
    return kernel->counts.requests < FEW_REQUESTS * warps * kernel->counts.launches;
}

// A simulated run is small, so a few blocks prove nothing. One block can never use a second SM.
static bool is_too_small(const Kernel *kernel) {
    return kernel->blocks * kernel->threads <= WARP_SIZE ||
           (kernel->blocks == 1 && !is_brief(kernel));
}

static int compare_shares(const void *left, const void *right) {
    const Problem *x = left, *y = right;
    return x->share != y->share ? (x->share < y->share ? 1 : -1) : (int)x->kind - (int)y->kind;
}

static const char *limit_without_waste(const CusimCounts *all) {
    double global = global_cost(all), shared = shared_cost(all), atomics = cost_of(all, ATOMIC);
    if (weighted_cost(all) == 0) return "something that counts cannot see: it uses no memory";
    if (atomics > global && atomics > shared)
        return all->global_atomics * GLOBAL_ATOMIC_WEIGHT > atomics / 2
                   ? "atomics on global memory"
                   : "atomics on shared memory";
    if (all->matrix_instructions > 0)
        return "the tensor cores, or waiting for their tiles. Counts cannot tell which";
    if (shared > 2 * global || times_asked(all) >= 2)
        return shared > global ? "shared memory, or arithmetic. Counts cannot tell which"
                               : "the caches, or arithmetic. Counts cannot tell which";
    return "global memory's bandwidth or latency. Counts cannot tell which";
}

// A launch's size comes last, because it may only follow from the small input of a simulated run.
Verdict judge(const Kernel *kernel) {
    if (kernel->blocks * kernel->threads == 1 && is_brief(kernel))
        return (Verdict){.limit = "the launch itself, since its one thread does very little"};
    Problem problems[SMALL_LAUNCH];
    for (ProblemKind kind = 0; kind < SMALL_LAUNCH; kind++)
        problems[kind] = find_problem(kernel, kind);
    qsort(problems, SMALL_LAUNCH, sizeof *problems, compare_shares);
    Verdict verdict = {.limit = limit_without_waste(&kernel->counts)};
    for (size_t i = 0; i < MAX_PROBLEMS && problems[i].share >= LEAST_SHARE; i++)
        verdict.problems[verdict.problem_count++] = problems[i];
    if (is_too_small(kernel)) verdict.problems[verdict.problem_count++].kind = SMALL_LAUNCH;
    if (verdict.problem_count) verdict.limit = name_of(verdict.problems[0].kind);
    return verdict;
}
