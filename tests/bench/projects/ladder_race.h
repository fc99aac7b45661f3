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
#include "python_peers.h"

/** One size and one kind of data to race on. */
typedef struct {
    const char *group;      /**< `project09`, or `project09-shapes`. NULL ends the list. */
    size_t size[MAX_SIDES]; /**< On a GPU. The simulator only tests this program, on less. */
    const char *option;     /**< NULL, or an option of the project that chooses the data. */
    bool has_all_versions;  /**< Otherwise only the last runs, except in the first workload. */
} Workload;

/** A version or a peer, and its samples. */
typedef struct {
    Launcher *launch; /**< NULL for a peer that this toolkit lacks. */
    Row row;          /**< Its name and its samples. */
} Runner;

/** The race in progress. It is global because the project's `main` cannot pass it on. */
static struct {
    const Workload *workload; /**< What to race on. */
    const Version *first;     /**< The first version that takes part. */
    const Version *peers;     /**< A NULL name ends the list. */
    /** NULL, or times a peer that is a program of its own, and fills in its name and samples. */
    void (*outside_peer)(const Project *project, Row *row);
    const char *python_task; /**< NULL, or the task of layers.py whose peers run at every shape. */
    size_t simulator_side;   /**< All sides on the simulator, or 0 for an awkward default. */
    /** NULL, or accepts an output that a peer writes in another format. */
    bool (*also_accepts)(const Project *project);
} race;

/** Returns a runner with no samples yet. `role` is RUNG or PEER. */
static inline Runner new_runner(const Project *project, const Version *version, size_t role) {
    size_t work = (size_t)project->cost(project->size).work;
    Runner runner = {version->launch, new_row(race.workload->group, version->name, work)};
    runner.row.setting = role;
    snprintf(runner.row.note, NOTE_BYTES, "%s",
             version->launch ? format_shape(project->size).text : "this toolkit does not have it");
    return runner;
}

/** Keeps the device busy for that many ticks of its clock. */
static __global__ void delay(long long ticks) {
    long long start = clock64();
    while (clock64() - start < ticks) {
    }
}

/** Like launch_usec(). But all launches are queued before the first starts, so that a short time
 * is the device's, and not the time that the host needs to launch. */
static inline double device_usec(Launcher *launch, const Problem *problem) {
    double usec = launch_usec(launch, problem);
    if (usec > 200 || on_simulator()) return usec;
    delay<<<1, 1>>>(2000000);
    return mean_launch_usec(launch, problem, 10);
}

/** Takes one sample. The first is verified, and of a slow runner it is the only one. */
static inline void sample_runner(const Project *project, Runner *runner, const Problem *problem) {
    Row *row = &runner->row;
    if (!runner->launch || (row->count > 0 && row->samples[0] > SLOW_USEC)) return;
    poison_device_memory(project);
    row->samples[row->count++] = device_usec(runner->launch, problem);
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
        if (!missing_card(version->needs)) runners[count++] = new_runner(project, version, RUNG);
    if (count == 0) {
        record_note(race.workload->group, race.first->name, "it needs %s",
                    missing_card(race.first->needs));
        return EXIT_SUCCESS;
    }
    const size_t our_count = count;
    for (const Version *peer = race.peers; peer->name; peer++)
        runners[count++] = new_runner(project, peer, PEER);

    for (int round = 0; round < (on_simulator() ? 1 : ROUNDS); round++)
        for (size_t k = 0; k < count; k++)
            sample_runner(project, &runners[k], problem);
    if (race.outside_peer && race.first == project->versions) {
        runners[count] = new_runner(project, race.peers, PEER);
        race.outside_peer(project, &runners[count++].row);
    }
    for (size_t k = 0; k < count; k++) {
        record(&runners[k].row);
        if (k + 1 == our_count && race.python_task)
            record_python_peers(race.python_task, project->size,
                                new_runner(project, race.first, PEER).row);
    }
    return EXIT_SUCCESS;
}

/** Calls the project's `main` with the size and the option of `workload`. */
static inline void run_workload(Project *project, int (*project_main)(int, char **),
                                const Workload *workload) {
    size_t size[MAX_SIDES];
    memcpy(size, workload->size, sizeof size);
    if (on_simulator())
        set_equal_sides(size, side_count(size), race.simulator_side ? race.simulator_side : 37);
    ShortText size_text = format_shape(size);
    if (!size_fits(project, size, free_memory())) {
        record_note(workload->group, workload->group, "%s does not fit in memory", size_text.text);
        return;
    }
    const Project unused = *project;
    char *argv[] = {(char *)workload->group, size_text.text, (char *)workload->option, NULL};
    race.workload = workload;
    project_main(workload->option ? 3 : 2, argv);
    *project = unused; // forgets the arrays, which `main` has freed
}

/** The `main` of `PROGRAM CSV`. The first workload has all the versions, and the others the last.
 */
static inline int race_ladder(int argc, char **argv, Project *project,
                              int (*project_main)(int, char **), const Version *peers,
                              const Workload *workloads) {
    if (argc != 2) exit_with_error(EXIT_USAGE, "usage: %s CSV", argv[0]);
    open_results(argv[1]);
    const Version *last = project->versions;
    while (last[1].name)
        last++;
    race.peers = peers;
    for (const Workload *workload = workloads; workload->group; workload++) {
        race.first = workload == workloads || workload->has_all_versions ? project->versions : last;
        if (on_simulator() && workload > workloads + 1) break; // they would all have the same size
        run_workload(project, project_main, workload);
    }
    return EXIT_SUCCESS;
}

#endif
