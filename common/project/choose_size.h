/**
 * @file
 * Checking a project's size before anything is allocated: does it fit in memory, and how long will
 * the simulator take?
 */
#pragma once

#include "../budget.h"
#include "description.h"

/** Returns the bytes that `size` needs on the host and on the device. */
static inline Budget memory_for(const Project *project, const size_t size[]) {
    const double most = (double)(SIZE_MAX / 4); // so that the sum of both still fits in a size_t
    Cost cost = project->cost(size);
    Budget needed = {(size_t)fmin(cost.host_bytes, most), (size_t)fmin(cost.device_bytes, most)};
    return memory_needed(1, needed);
}

/** Returns whether `size` fits in `available`, with a little left for everything else. */
static inline bool size_fits(const Project *project, const size_t size[], Budget available) {
    Budget needed = memory_for(project, size);
    return needed.host <= elements_in(available.host, 1) &&
           needed.device <= elements_in(available.device, 1);
}

/** Finds the largest size that fits and has the same power of two on all sides, if there is one. */
static inline bool find_round_size(const Project *project, Budget available, size_t size[]) {
    int sides = side_count(project->size);
    set_equal_sides(size, sides, 1);
    while (size_fits(project, size, available))
        set_equal_sides(size, sides, 2 * size[0]);
    set_equal_sides(size, sides, size[0] / 2);
    return size[0] > 0;
}

/** Exits with the memory that the size needs, the memory that is free, and a size that fits. */
static inline void refuse_project_size(const Project *project, Budget available) {
    Budget needed = memory_for(project, project->size);
    bool device_is_short = needed.device > elements_in(available.device, 1);
    fflush(stdout);
    fprintf(stderr, "error: the size %s needs %s of %s memory, and %s is free.\n",
            format_shape(project->size).text,
            format_bytes(device_is_short ? needed.device : needed.host).text,
            device_is_short ? "device" : "host",
            format_bytes(device_is_short ? available.device : available.host).text);
    size_t smaller[MAX_SIDES];
    if (find_round_size(project, available, smaller))
        fprintf(stderr, "  %s fits.\n", format_shape(smaller).text);
    exit(EXIT_FAILURE);
}

/** Refuses a given size that does not fit in memory. A default size shrinks instead. */
static inline void fit_in_memory(Project *project) {
    Budget available = free_memory();
    if (size_fits(project, project->size, available)) return;

    // The user did not ask for this size, so it should leave some memory for other programs.
    Budget most = {available.host / 8 * 7, available.device / 8 * 7};
    size_t smaller[MAX_SIDES] = {0};
    if (project->size_is_given || !find_round_size(project, most, smaller))
        refuse_project_size(project, available);
    printf("note = the default size %s does not fit in memory here; using %s\n",
           format_shape(project->size).text, format_shape(smaller).text);
    memcpy(project->size, smaller, sizeof smaller);
}

/**
 * Returns the mean work of the selected versions at `size`.
 *
 * A block runs all its threads even if most of its tile is outside the matrix. So each side is
 * rounded up to whole tiles, which makes a thin matrix cost far more than its elements suggest.
 */
static inline double padded_work(const Project *project, const size_t size[]) {
    double work = 0, versions = 0;
    for (const Version *version = project->versions; version->name; version++) {
        if (!is_selected(project, version)) continue;
        size_t padded[MAX_SIDES];
        for (int k = 0; k < MAX_SIDES; k++) {
            size_t tile = version->tile[k] ? version->tile[k] : 1;
            padded[k] = divide_rounding_up(size[k], tile) * tile;
        }
        work += project->cost(padded).work;
        versions++;
    }
    return work / versions;
}

/** Warns about a size that takes the simulator minutes, and refuses one that takes hours. */
static inline void check_simulator_time(const Project *project) {
#ifdef __CUSIM_CHECKS__
    const double warn_above = 16, refuse_above = 1024; // in runs of the default size
    const char *advice = "To run without the checks and the counts, make the project with CHECK=0";
#else
    const double warn_above = 1024, refuse_above = INFINITY;
    const char *advice = "Ctrl-C stops it";
#endif
    double times =
        padded_work(project, project->size) / padded_work(project, project->simulator_size);
    if (times > refuse_above)
        exit_with_error(EXIT_FAILURE,
                        "the size %s is %.0f times the work of the default, %s, and the simulator "
                        "would check every access.\n  %s.",
                        format_shape(project->size).text, times,
                        format_shape(project->simulator_size).text, advice);
    if (times > warn_above)
        printf("note = this is %.0f times the work of the default size, and may take minutes. %s\n",
               times, advice);
}

/** Makes the folder of `--save`, or refuses it before any time is spent on the run. */
static inline void make_save_folder(const char *folder) {
    struct stat about;
    if (mkdir(folder, 0777) != 0 && errno != EEXIST) fail_to_save(EXIT_USAGE, folder, errno);
    if (stat(folder, &about) != 0) fail_to_save(EXIT_USAGE, folder, errno);
    if (!S_ISDIR(about.st_mode)) fail_to_save(EXIT_USAGE, folder, ENOTDIR);
}

/** Sets the size to that of the data in the file at `path`. For a count, `second_side` is 0. */
static inline void use_size_of_file(Project *project, const char *path, size_t first_side,
                                    size_t second_side) {
    if (project->size_is_given)
        exit_with_error(EXIT_USAGE, "unexpected SIZE '%s': the size is that of '%s'",
                        format_shape(project->size).text, path);
    project->size[0] = first_side;
    project->size[1] = second_side;
    project->size_is_given = true;
    project->input_path = path;
}

/** Checks that the run is possible, and prints the back end and the final Project::size. */
static inline void choose_size(Project *project) {
    print_backend();
    fit_in_memory(project);
    if (on_simulator()) check_simulator_time(project);
    if (project->save_folder) make_save_folder(project->save_folder);
    printf("size = %s\n", format_shape(project->size).text);
}
