/**
 * @file
 * The command line that all projects share: `projectNN [SIZE] [options]`.
 */
#pragma once

#include "../backend.h"
#include "description.h"

/** The options that all projects take. In the list of all options they come before its own. */
enum { OPTION_LIST, OPTION_VERSION, OPTION_SEED, OPTION_SAVE, SHARED_OPTIONS };

/** Returns the value of one of the project's own options: "" for a flag, and NULL if absent. */
static inline const char *option_value(const Project *project, const char *name) {
    for (int k = 0; project->options[k].name; k++)
        if (strcmp(project->options[k].name, name) == 0) return project->option_values[k];
    exit_with_error(EXIT_FAILURE, "%s is not in the project's list of options", name);
}

/** Prints the text of `--help`, and exits. */
static inline void print_project_help(const Project *project, const char *program,
                                      const OptionSpec *specs) {
    printf("usage: %s [SIZE] [options]\n\n%s\n\n", program, project->summary);
    printf("  %-20s %s%s (default %s)\n", "SIZE", project->size_name,
           side_count(project->size) > 1 ? ", or one number for all sides" : "",
           format_shape(project->size).text);
    printf("  %-20s K, M and G are powers of 1024\n", "");
    print_options_and_exit(specs);
}

/** Prints the text of `--list`, and exits. */
static inline void list_versions(const Project *project) {
    for (const Version *version = project->versions; version->name; version++)
        puts(version->name);
    exit(EXIT_SUCCESS);
}

/** Returns the version called `name`, or exits with the list of names. */
static inline const Version *find_version(const Project *project, const char *name) {
    for (const Version *version = project->versions; version->name; version++)
        if (strcmp(version->name, name) == 0) return version;
    fprintf(stderr, "error: bad --version '%s': the versions are ", name);
    for (const Version *version = project->versions; version->name; version++)
        fprintf(stderr, "%s%s", version->name, version[1].name ? ", " : "\n");
    exit(EXIT_USAGE);
}

/** Reads the command line. Exits with 0 after `--help` or `--list`, and with 2 on bad usage. */
static inline void parse_command_line(Project *project, int argc, char **argv) {
    OptionSpec specs[SHARED_OPTIONS + MAX_OWN_OPTIONS + 1] = {
        {"--list", "", "name the versions, the simplest first"},
        {"--version", "NAME", "run only this version"},
        {"--seed", "N", "choose other inputs (default 0)"},
        {"--save", "FOLDER", "write the inputs and the last output there, as .npy files"},
    };
    memcpy(specs + SHARED_OPTIONS, project->options, sizeof project->options);
    memcpy(project->size, on_simulator() ? project->simulator_size : project->gpu_size,
           sizeof project->size);
    atexit(fail_if_stdout_was_lost);
    if (has_help_option(argc, argv)) print_project_help(project, argv[0], specs);

    const char *values[SHARED_OPTIONS + MAX_OWN_OPTIONS] = {NULL};
    const char *size_text = read_options_and_argument(argc, argv, specs, values, "SIZE");
    if (size_text) {
        const char *problem = parse_shape(size_text, side_count(project->size), project->size);
        if (problem) exit_with_error(EXIT_USAGE, "bad SIZE '%s': %s", size_text, problem);
    }
    const char *version = values[OPTION_VERSION], *seed = values[OPTION_SEED];
    project->size_is_given = size_text != NULL;
    project->only_version = version ? find_version(project, version) : NULL;
    project->seed = seed ? number_argument("--seed", seed, 0, SIZE_MAX) : 0;
    project->save_folder = values[OPTION_SAVE];
    memcpy(project->option_values, values + SHARED_OPTIONS, sizeof project->option_values);
    if (values[OPTION_LIST]) list_versions(project);
}
