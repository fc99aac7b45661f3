#include "summary.h"

#include <math.h>
#include <string.h>

#include "size.h"

enum { MOST_RIVALS = 5 };

typedef struct {
    const Row *rows;
    size_t count;
} Results;

// The fastest rival's time over ours, so that more is better.
typedef struct {
    const char *build, *group, *ours;
    const char *rivals[MOST_RIVALS];
} Ratio;

static const Ratio ratios[] = {
    {"gpu", "device", "tuned kernel", {"CUB", "Thrust", "PyTorch", "Triton", "CuPy"}},
    {"gpu", "device", "tuned kernel", {"peak bandwidth"}},
    {"gpu", "host", "pinned pipeline", {"the copy-only time", "the link's floor" /* until 2.1 */}},
    {"gpu", "host", "pinned pipeline", {"PyTorch pinned"}},
    {"gpu", "host", "staging lab", {"PyTorch pageable", "CuPy pageable"}},
    {"gpu", "host", "share lab", {"all CPU cores"}},
    {"gpu", "process", "step04", {"usual program"}},
    {"sim", "sim-one-core", "cusim one each", {"C loop on one core"}},
    {"sim", "sim-one-core", "cusim four each", {"C loop on one core"}},
    {"sim", "sim-all-cores", "cusim one each", {"C loop on all cores"}},
};

static const Row *find_row(Results results, const Ratio *ratio, const char *variant) {
    for (const Row *row = results.rows; row < results.rows + results.count; row++)
        if (row->count > 0 && strcmp(row->build, ratio->build) == 0 &&
            strcmp(row->group, ratio->group) == 0 && strcmp(row->variant, variant) == 0)
            return row;
    return NULL;
}

static const Row *fastest_rival(Results results, const Ratio *ratio) {
    const Row *fastest = NULL;
    for (int k = 0; k < MOST_RIVALS && ratio->rivals[k]; k++) {
        const Row *rival = find_row(results, ratio, ratio->rivals[k]);
        if (rival && (!fastest || statistics_of(rival).median < statistics_of(fastest).median))
            fastest = rival;
    }
    return fastest;
}

static double ratio_of(const Row *ours, const Row *rival) {
    return statistics_of(rival).median / statistics_of(ours).median;
}

static void print_times(FILE *out, const Row *ours, const Row *rival) {
    fprintf(out, " %10.4f %10.4f %7.3f\n", statistics_of(ours).median / 1e3,
            statistics_of(rival).median / 1e3, ratio_of(ours, rival));
}

static void print_ratios(FILE *out, Results results) {
    fprintf(out, "\n%-16s %-20s %5s %10s %10s %7s\n", "ours", "against", "size", "our ms",
            "their ms", "ratio");
    for (const Ratio *ratio = ratios; ratio < ratios + sizeof ratios / sizeof *ratios; ratio++) {
        const Row *ours = find_row(results, ratio, ratio->ours);
        const Row *rival = fastest_rival(results, ratio);
        if (!ours || !rival) continue;
        fprintf(out, "%-16s %-20s %5s", ours->variant, rival->variant,
                format_size(ours->elements).text);
        print_times(out, ours, rival);
    }
    fputs("A ratio is their time over ours. cusim's times are CPU times.\n", out);
}

static bool is_project_time(const Row *row) {
    return strcmp(row->build, "gpu") == 0 && strncmp(row->group, "project", 7) == 0 &&
           row->count > 0;
}

// In a project's group, the peers follow the last version.
static void print_project_ratios(FILE *out, Results results) {
    const Row *ours = NULL;
    for (const Row *row = results.rows; row < results.rows + results.count; row++) {
        if (!is_project_time(row)) continue;
        if (!ours)
            fprintf(out, "\n%-17s %-13s %-17s %10s %10s %7s\n", "last version of", "against",
                    "size", "our ms", "their ms", "ratio");
        if (row->setting == RUNG) ours = row;
        if (row->setting == RUNG || !ours) continue;
        fprintf(out, "%-17s %-13s %-17s", row->group, row->variant, ours->note);
        print_times(out, ours, row);
    }
}

// Whether the row is the first peer of one of a project's shapes. Our version is the row before it.
static bool is_peer_at_shape(Results results, const Row *row) {
    return row > results.rows && is_project_time(row) && row->setting == PEER &&
           row[-1].setting == RUNG && strstr(row->group, "-shapes");
}

// `first` is the first such row of its project. Returns the last.
static const Row *print_spread(FILE *out, Results results, const Row *first) {
    const Row *worst = first, *last = first;
    double log_sum = 0;
    int count = 0;
    for (const Row *row = first; row < results.rows + results.count; row++) {
        if (!is_peer_at_shape(results, row) || strcmp(row->group, first->group) != 0) continue;
        log_sum += log(ratio_of(row - 1, row));
        count++;
        if (ratio_of(row - 1, row) < ratio_of(worst - 1, worst)) worst = row;
        last = row;
    }
    fprintf(out, "%-17s %-13s %6d %15.3f %7.3f at %s\n", first->group, first->variant, count,
            exp(log_sum / count), ratio_of(worst - 1, worst), worst->note);
    return last;
}

static void print_spreads(FILE *out, Results results) {
    bool is_first = true;
    for (const Row *row = results.rows; row < results.rows + results.count; row++) {
        if (!is_peer_at_shape(results, row)) continue;
        if (is_first)
            fprintf(out, "\n%-17s %-13s %6s %15s %7s\n", "over all shapes", "against", "shapes",
                    "geometric mean", "worst");
        is_first = false;
        row = print_spread(out, results, row);
    }
}

static bool is_machine(const Row *row) {
    return strcmp(row->group, "machine") == 0;
}

static void print_set_up_costs(FILE *out, Results results) {
    const char *heading = "\nSet-up, which only the times of whole processes include:\n";
    for (const Row *row = results.rows; row < results.rows + results.count; row++) {
        if (strcmp(row->group, "setup") != 0 || strcmp(row->build, "gpu") != 0) continue;
        if (row->count == 0) continue;
        fprintf(out, "%s  %s = %.0f ms\n", heading, row->variant, statistics_of(row).median / 1e3);
        heading = "";
    }
}

static void print_missing(FILE *out, Results results) {
    const char *heading = "\nNot measured:\n";
    for (const Row *row = results.rows; row < results.rows + results.count; row++) {
        if (row->count > 0 || is_machine(row)) continue;
        fprintf(out, "%s  %s: %s\n", heading, row->variant, row->note);
        heading = "";
    }
}

void print_summary(FILE *out, const Row *rows, size_t count) {
    Results results = {rows, count};
    for (const Row *row = rows; row < rows + count; row++)
        if (is_machine(row)) fprintf(out, "%s = %s\n", row->variant, row->note);
    print_ratios(out, results);
    print_project_ratios(out, results);
    print_spreads(out, results);
    print_set_up_costs(out, results);
    print_missing(out, results);
}
