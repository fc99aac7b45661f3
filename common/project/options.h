/**
 * @file
 * The command line that all projects share: `projectNN [SIZE] [options]`.
 */
#ifndef COMMON_PROJECT_OPTIONS_H
#define COMMON_PROJECT_OPTIONS_H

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
    common_finish_help(specs, 0);
    exit(EXIT_SUCCESS);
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
        {"--list", "", "name the versions, the simplest first", 0},
        {"--version", "NAME", "run only this version", 0},
        {"--seed", "N", "choose other inputs (default 0)", 0},
        {"--save", "FOLDER", "write the inputs and the last output there, as .npy files", 0},
    };
    memcpy(specs + SHARED_OPTIONS, project->options, sizeof project->options);
    memcpy(project->size, on_simulator() ? project->simulator_size : project->gpu_size,
           sizeof project->size);
    atexit(common_require_output);
    if (common_asks_for_help(argc, argv)) print_project_help(project, argv[0], specs);

    const char *size_text = NULL, *values[SHARED_OPTIONS + MAX_OWN_OPTIONS] = {NULL};
    for (int i = 1; i < argc; i++) {
        if (!common_is_option(argv[i])) {
            common_require_one_size(size_text, argv[i - 1], argv[i]);
            size_text = argv[i];
            const char *problem = parse_shape(size_text, side_count(project->size), project->size);
            if (problem) exit_with_error(EXIT_USAGE, "bad SIZE '%s': %s", size_text, problem);
            continue;
        }
        const OptionSpec *spec = common_require_option(argv[0], specs, 0, &argv[i]);
        values[spec - specs] = optarg ? optarg : "";
        if (optarg && optarg == argv[i + 1]) i++;
    }

    const char *version = values[OPTION_VERSION], *seed = values[OPTION_SEED];
    project->size_is_given = size_text != NULL;
    project->only_version = version ? find_version(project, version) : NULL;
    project->seed = seed ? number_argument("--seed", seed, 0, SIZE_MAX) : 0;
    project->save_folder = values[OPTION_SAVE];
    memcpy(project->option_values, values + SHARED_OPTIONS, sizeof project->option_values);
    if (values[OPTION_LIST]) list_versions(project);
}

#endif
