/**
 * @file
 * Running the versions, checking their output and saving the arrays.
 */
#pragma once

#include "table.h"

/** Registers an input, which `--save` writes as `name`.npy. */
static inline void register_input(Project *project, const char *name, Array array) {
    if (project->input_count == MAX_INPUTS)
        exit_with_error(EXIT_FAILURE, "a project can have at most %d inputs", MAX_INPUTS);
    array.name = name;
    project->inputs[project->input_count++] = array;
}

/** Registers the output. After each version, `d_output` is copied into `array` and checked. */
static inline void register_output(Project *project, Array array, void *d_output) {
    array.name = "out";
    project->output = array;
    project->d_output = d_output;
}

/** Registers device memory for intermediate results, so that it is reset before each version. */
static inline void register_scratch(Project *project, void *d_scratch, size_t bytes) {
    project->d_scratch = d_scratch;
    project->scratch_bytes = bytes;
}

/** Gives the CPU's answer for the output that is registered. It may have a more precise `type`. */
static inline void expect_output(Project *project, ElementType type, void *expected) {
    project->expected = project->output;
    project->expected.type = type;
    project->expected.data = expected;
}

/**
 * Replaces expect_output() where the CPU would take too long to compute the whole answer.
 *
 * `is_right` is given `on_host`, which points to the host's arrays. It prints what is wrong.
 */
static inline void check_output_with(Project *project, bool (*is_right)(const Problem *),
                                     const Problem *on_host) {
    project->is_right = is_right;
    project->on_host = on_host;
}

/** Sets every bit of the output and the scratch, so that no version can reuse an earlier result. */
static inline void poison_device_memory(const Project *project) {
    CUDA_CHECK(cudaMemset(project->d_output, 0xff, array_bytes(project->output)));
    if (project->d_scratch)
        CUDA_CHECK(cudaMemset(project->d_scratch, 0xff, project->scratch_bytes));
}

/** Copies the output to the host. */
static inline void download_project_output(const Project *project) {
    CUDA_CHECK(cudaMemcpy(project->output.data, project->d_output, array_bytes(project->output),
                          cudaMemcpyDeviceToHost));
}

/** Returns whether the host's copy of the output is right for `launch`. If not, it prints why. */
static inline bool check_output(const Project *project, Launcher *launch) {
    if (launch == project->copy) return arrays_match(project->output, project->inputs[0], 0, 0);
    if (project->is_right) return project->is_right(project->on_host);
    if (!project->expected.data) exit_with_error(EXIT_FAILURE, "main did not call expect_output");
    return arrays_match(project->output, project->expected, project->absolute_tolerance,
                        project->relative_tolerance);
}

/** Runs one version and prints its row. Returns whether its output is right. */
static inline bool run_version(const Project *project, const Version *version,
                               const Problem *problem) {
    fflush(stdout); // shows the earlier rows now, even when the output goes to a pipe
    poison_device_memory(project);
    measure_version(project, version, problem);
    download_project_output(project);
    if (check_output(project, version->launch)) return true;
    printf("result = FAIL: the version '%s' is wrong\n", version->name);
    return false;
}

/** Returns the path at which `--save` writes `array`. The next call overwrites the text. */
static inline const char *save_path_of(const Project *project, const Array *array) {
    static char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.npy", project->save_folder, array->name);
    return path;
}

/** Exits if a file of `--save` cannot be written, or would overwrite the input file. */
static inline void require_arrays_savable(const Project *project) {
    for (int k = 0; k < project->input_count; k++)
        require_savable(save_path_of(project, &project->inputs[k]), project->input_path);
    require_savable(save_path_of(project, &project->output), project->input_path);
}

/** Saves the inputs and the output, or exits. They replace older files together or not at all. */
static inline void save_arrays(const Project *project) {
    begin_file_set();
    for (const Array *in = project->inputs; in < project->inputs + project->input_count; in++)
        save_file_safely(save_path_of(project, in), write_array, in);
    save_file_safely(save_path_of(project, &project->output), write_array, &project->output);
    commit_file_set();
}

/**
 * Runs every version, or the one that `--version` names, and stops at the first that is wrong.
 *
 * It prints the table and `result = ...`, carries out `--save`, and returns the exit status.
 */
static inline int run_versions(const Project *project, const Problem *problem) {
    const Version copy = {"(a copy)", project->copy, {0}, NULL, ANY_CARD};
    if (project->save_folder) require_arrays_savable(project);
    print_heading(project);
    bool right = true;
    if (project->copy && !project->only_version) right = run_version(project, &copy, problem);
    int ran = 0, skipped = 0;
    for (const Version *version = project->versions; right && version->name; version++) {
        if (!is_selected(project, version)) continue;
        const char *card = missing_card(version->needs);
        if (card) {
            printf("%-*s skipped: it needs %s\n", NAME_WIDTH, version->name, card);
            skipped++;
        } else {
            right = run_version(project, version, problem);
            ran++;
        }
    }
    if (right && ran == 0) {
        puts("\nresult = SKIPPED (to run it on the simulator, make it with BACKEND=sim)");
        return EXIT_SUCCESS;
    }
    if (project->save_folder) save_arrays(project);
    if (!right) return EXIT_FAILURE;

    print_footnotes(project);
    printf("result = PASS (%s matches the CPU)\n", project->only_version
                                                       ? project->only_version->name
                                                   : skipped ? "every version that ran"
                                                             : "every version");
    return EXIT_SUCCESS;
}
