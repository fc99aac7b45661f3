#include "race.h"

static FILE *results;

void open_results(const char *path) {
    results = fopen(path, "a");
    if (!results) exit_with_error(EXIT_FAILURE, "cannot write %s: %s", path, strerror(errno));
    if (ftell(results) == 0) fputs(CSV_HEADING, results);
}

Row new_row(const char *group, const char *variant, size_t n) {
    Row row;
    memset(&row, 0, sizeof row);
    snprintf(row.build, sizeof row.build, "%s", on_simulator() ? "sim" : "gpu");
    snprintf(row.group, sizeof row.group, "%s", group);
    snprintf(row.variant, sizeof row.variant, "%s", variant);
    snprintf(row.unit, sizeof row.unit, "usec");
    row.elements = n;
    return row;
}

void record(const Row *row) {
    write_row(results, row);
    if (fflush(results) != 0)
        exit_with_error(EXIT_FAILURE, "cannot write the results: %s", strerror(errno));
    if (row->count == 0) return; // the summary shows it

    Statistics statistics = statistics_of(row);
    printf("%s %-13s %-26s %5s %5s %12.1f %s", row->build, row->group, row->variant,
           format_size(row->elements).text, row->setting ? format_size(row->setting).text : "",
           statistics.median, row->unit);
    if (row->count > 1) printf("  spread %.1f%%", spread_percent(statistics));
    putchar('\n');
    fflush(stdout);
}

void record_value(const char *group, const char *variant, size_t n, double value,
                  const char *unit) {
    Row row = new_row(group, variant, n);
    snprintf(row.unit, sizeof row.unit, "%s", unit);
    row.samples[row.count++] = value;
    record(&row);
}

void record_note(const char *group, const char *variant, const char *format, ...) {
    Row row = new_row(group, variant, 0);
    row.unit[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row.note, sizeof row.note, format, arguments);
    va_end(arguments);
    record(&row);
}

Race new_race(const char *group) {
    Race race;
    memset(&race, 0, sizeof race);
    race.group = group;
    return race;
}

Row *enter(Race *race, const char *variant, Sampler sample, Timed timed, Job job) {
    if (race->count == MOST_ENTRANTS) exit_with_error(EXIT_FAILURE, "too many entrants");
    Entrant *entrant = &race->entrants[race->count++];
    *entrant = Entrant{new_row(race->group, variant, job.h.n), sample, timed, job};
    return &entrant->row;
}

// Everyone runs once a round, so a slow spell of the machine falls on all alike.
void run_race(Race *race, size_t rounds) {
    bool is_out[MOST_ENTRANTS] = {false};
    for (size_t round = 0; round <= rounds; round++) {
        for (size_t k = 0; k < race->count; k++) {
            if (is_out[k]) continue;
            Entrant *entrant = &race->entrants[k];
            double usec = entrant->sample(entrant);
            is_out[k] = isnan(usec);
            if (is_out[k])
                entrant->row.count = 0;
            else if (round > 0)
                entrant->row.samples[entrant->row.count++] = usec;
        }
    }
    for (size_t k = 0; k < race->count; k++)
        record(&race->entrants[k].row);
}

double sample_host_sum(Entrant *entrant) {
    poison_output(entrant->job.h);
    double usec = entrant->timed(&entrant->job);
    require_sum(entrant->job.h, entrant->row.variant);
    return usec;
}

double sample_device_sum(Entrant *entrant) {
    const Job *job = &entrant->job;
    poison_on_device(job->d.c, job->h.n);
    double usec = entrant->timed(job);
    download_output(job->h, job->d);
    require_sum(job->h, entrant->row.variant);
    return usec;
}

void pin_or_exit(Vectors h) {
    if (pin_vectors(h) < 3)
        exit_with_error(EXIT_FAILURE, "the benchmark needs %s pinned; try a smaller SIZE",
                        format_bytes(h.n * BYTES_PER_ADDITION).text);
}
