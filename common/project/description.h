/**
 * @file
 * The types with which a project describes itself.
 */
#pragma once

#include "../command_line.h"
#include "array.h"
#include "counts.h"
#include "generation.h"

#define MAX_VERSIONS 24   /**< The most versions that a project can have. */
#define MAX_INPUTS 4      /**< The most input arrays. */
#define MAX_OWN_OPTIONS 8 /**< The most options besides those that all projects take. */

/** The arguments of a project's kernels: pointers and sizes. Each project defines this struct. */
typedef struct Problem Problem;

/**
 * Queues all the kernels of one version on the default stream, and does not wait for them.
 *
 * It is called several times in a row, so it must clear any memory that its kernels add to.
 */
typedef void Launcher(const Problem *problem);

/** One version of the computation. */
typedef struct {
    const char *name;       /**< One word, for `--version`. */
    Launcher *launch;       /**< Runs it. */
    size_t tile[MAX_SIDES]; /**< One block's part of each side of SIZE, to estimate the run time. */
    const char *unseen;     /**< NULL, or what it gains on a GPU that the counts cannot see. */
    Generation needs;       /**< A card without these instructions skips it. */
} Version;

/** What a run of one size needs. The fields are doubles, so that a huge size cannot overflow. */
typedef struct {
    double host_bytes;   /**< All the host memory that `main` allocates. */
    double device_bytes; /**< All the device memory. */
    double work;         /**< The amount of work, in Project::work_unit. */
    double flops;        /**< The arithmetic. Leave it out if memory is always the bottleneck. */
} Cost;

/** A project. The initializer in `main.cu` gives the first group of fields, up to the tolerances.
 */
typedef struct {
    const char *summary;                     /**< One sentence, for `--help`. */
    const char *size_name;                   /**< What SIZE is: `COUNT`, or `ROWSxCOLS`. */
    size_t gpu_size[MAX_SIDES];              /**< The default SIZE on a GPU. */
    size_t simulator_size[MAX_SIDES];        /**< The default on the simulator: a few seconds. */
    OptionSpec options[MAX_OWN_OPTIONS + 1]; /**< The project's own options, if any. */
    Version versions[MAX_VERSIONS + 1];      /**< The simplest comes first. */
    Launcher *copy;                          /**< NULL, or a copy of the first input, to compare. */
    Cost (*cost)(const size_t size[]);       /**< Says what a size needs, and allocates nothing. */
    const char *work_unit;                   /**< The counts are per 32 of these: `elements`. */
    int counts;                              /**< The simulator's columns: `LOAD_SECTORS | ...`. */
    bool uses_tensor_cores;    /**< Their peak is not known, so the table has no share of it. */
    double absolute_tolerance; /**< The error allowed in each output element, */
    double relative_tolerance; /**< plus this fraction of its expected value. */

    // parse_command_line() sets these.
    size_t size[MAX_SIDES];                     /**< SIZE. It is final after choose_size(). */
    bool size_is_given;                         /**< False for the default, which may shrink. */
    uint64_t seed;                              /**< `--seed` */
    const Version *only_version;                /**< `--version`, or NULL to run them all. */
    const char *save_folder;                    /**< `--save`, or NULL. */
    const char *option_values[MAX_OWN_OPTIONS]; /**< Read them with option_value(). */

    const char *input_path; /**< From use_size_of_file(). No output may overwrite this file. */

    // The functions in run.h set these.
    int input_count;                   /**< How many inputs are registered. */
    Array inputs[MAX_INPUTS];          /**< The host's copies of the inputs. */
    Array output;                      /**< The host's copy of the output. */
    void *d_output;                    /**< The device's copy of the output. */
    void *d_scratch;                   /**< NULL, or device memory for intermediate results. */
    size_t scratch_bytes;              /**< The size of that memory. */
    Array expected;                    /**< The CPU's answer. */
    bool (*is_right)(const Problem *); /**< NULL, or a check to use in place of that answer. */
    const Problem *on_host;            /**< The argument of that check. */
} Project;

/** Returns whether `--version` allows `version` to run. */
static inline bool is_selected(const Project *project, const Version *version) {
    return !project->only_version || version == project->only_version;
}
