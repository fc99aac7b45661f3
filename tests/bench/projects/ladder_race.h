/** @file
 * Racing a project's versions against their peers, with the same data and the same timing.
 *
 * The project's own `main` makes the data. A benchmark includes `main.cu` with `main` renamed, and
 * with race_versions() in the place of run_versions().
 */
#ifndef BENCH_LADDER_RACE_H
#define BENCH_LADDER_RACE_H

#include "project.h"

#include "../measure/race.h"

/** One size and one kind of data to race on. */
typedef struct {
    const char *group;      /**< `project09`, then `project09-ragged`. NULL ends the list. */
    size_t size[MAX_SIDES]; /**< On a GPU. The simulator only tests this program, on less. */
    const char *option;     /**< NULL, or an option of the project that chooses the data. */
    double must, aim; /**< For the first peer's time over the last version's; 0 for no target. */
} Heat;

/** A version or a peer, and its samples. */
typedef struct {
    Launcher *launch; /**< NULL for a peer that this toolkit lacks. */
    Row row;          /**< Its name and its samples. */
} Runner;

/** The race in progress. It is global because the project's `main` cannot pass it on. */
static struct {
    const Heat *heat;     /**< What to race on. */
    const Version *first; /**< The first version that takes part. */
    const Version *peers; /**< A NULL name ends the list. */
    /** NULL, or times a peer that is a program of its own, and fills in its name and samples. */
    void (*outside_peer)(const Project *project, Row *row);
    /** NULL, or accepts an output that a peer writes in another format. */
    bool (*also_accepts)(const Project *project);
} race;

/** Returns a runner with no samples yet. `role` is RUNG or PEER. */
static inline Runner new_runner(const Project *project, const Version *version, size_t role) {
    size_t work = (size_t)project->cost(project->size).work;
    Runner runner = {version->launch, new_row(race.heat->group, version->name, work)};
    runner.row.setting = role;
    snprintf(runner.row.note, NOTE_BYTES, "%s",
             version->launch ? format_shape(project->size).text : "this toolkit does not have it");
    return runner;
}

/** Takes one sample. The first is verified, and of a slow runner it is the only one. */
static inline void sample_runner(const Project *project, Runner *runner, const Problem *problem) {
    Row *row = &runner->row;
    if (!runner->launch || (row->count > 0 && row->samples[0] > SLOW_USEC)) return;
    poison_device_memory(project);
    row->samples[row->count++] = launch_usec(runner->launch, problem);
    if (row->count > 1) return;
    download_project_output(project);
    if (race.also_accepts && race.also_accepts(project)) return;
    if (!check_output(project, runner->launch))
        exit_with_error(EXIT_FAILURE, "%s: %s is wrong", row->group, row->variant);
}

/** Races the versions and the peers. Everyone runs once a round. */
static inline int race_versions(const Project *project, const Problem *problem) {
    Runner runners[MOST_ENTRANTS];
    size_t count = 0;
    for (const Version *version = race.first; version->name; version++)
        runners[count++] = new_runner(project, version, RUNG);
    for (const Version *peer = race.peers; peer->name; peer++)
        runners[count++] = new_runner(project, peer, PEER);

    for (int round = 0; round < (on_simulator() ? 1 : ROUNDS); round++)
        for (size_t k = 0; k < count; k++)
            sample_runner(project, &runners[k], problem);
    if (race.outside_peer) {
        runners[count] = new_runner(project, race.peers, PEER);
        race.outside_peer(project, &runners[count++].row);
    }
    for (size_t k = 0; k < count; k++)
        record(&runners[k].row);
    const Heat *heat = race.heat;
    size_t work = (size_t)project->cost(project->size).work;
    if (heat->must > 0) record_value(heat->group, "must", work, heat->must, "target");
    if (heat->aim > 0) record_value(heat->group, "aim", work, heat->aim, "target");
    return EXIT_SUCCESS;
}

/** Calls the project's `main` with the size and the option of `heat`. */
static inline void run_heat(Project *project, int (*project_main)(int, char **), const Heat *heat) {
    size_t size[MAX_SIDES];
    memcpy(size, heat->size, sizeof size);
    if (on_simulator()) set_equal_sides(size, side_count(size), 37);
    ShortText size_text = format_shape(size);
    if (!size_fits(project, size, free_memory())) {
        record_note(heat->group, heat->group, "%s does not fit in memory", size_text.text);
        return;
    }
    const Project unused = *project;
    char *argv[] = {(char *)heat->group, size_text.text, (char *)heat->option, NULL};
    race.heat = heat;
    project_main(heat->option ? 3 : 2, argv);
    *project = unused; // forgets the arrays, which `main` has freed
}

/** The `main` of `PROGRAM CSV`. The first heat has all the versions, and the others the last. */
static inline int race_ladder(int argc, char **argv, Project *project,
                              int (*project_main)(int, char **), const Version *peers,
                              const Heat *heats) {
    if (argc != 2) exit_with_error(EXIT_USAGE, "usage: %s CSV", argv[0]);
    open_results(argv[1]);
    const Version *last = project->versions;
    while (last[1].name)
        last++;
    race.peers = peers;
    for (const Heat *heat = heats; heat->group; heat++) {
        race.first = heat == heats ? project->versions : last;
        run_heat(project, project_main, heat);
    }
    return EXIT_SUCCESS;
}

#endif
