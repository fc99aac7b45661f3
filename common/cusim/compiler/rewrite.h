/* The rewriter: preprocessed CUDA in, C++ out. include/cusim/ has what the output calls. */
#ifndef CUSIMCC_REWRITE_H
#define CUSIMCC_REWRITE_H

#include "tokens.h"

// The rewriter's own names end in the number of the token that they stand for.
#define HIDDEN_NAME "cusim_"
#define SHARED_KEY "cusim_shared_"

typedef struct {
    bool checks;
    bool relocatable; /**< -rdc=true: variables in device memory are visible to other files. */
} RewriteOptions;

/** Edits the source, or sets its error. */
void rewrite(Source *source, RewriteOptions options);

/** Lets the runtime see the result of each CUDA call that stands as a statement. */
void watch_dropped_results(Source *source);

/** With checks on: announces a kernel's start, the rounds of loops and variables without a value.
 */
void mark_statements(Source *source);

/** Announces the variables that the statement from `first` to its `;` declares without a value. */
void mark_unset_locals(Source *source, size_t first, size_t semicolon, bool is_in_for);

/** Whether device code may depend on which lanes of a warp run together. */
bool needs_lockstep(const Source *source);

/** Marks spin loops and, in a file that needs lockstep, each kernel and loop. */
void mark_scheduling(Source *source);

/** Rewrites the launch whose `<<<` starts at `at`. */
void rewrite_launch(Source *source, size_t at);

/** Rewrites each cast that may make a `void *` of a kernel, so that its signature is kept. */
void rewrite_kernel_casts(Source *source);

/** Rewrites the declaration of variables that has its first keyword at `at`. Returns its end. */
size_t rewrite_variables(Source *source, size_t at, RewriteOptions options);

/** Moves the `__launch_bounds__` at `at` into its kernel's body. Returns its last token. */
size_t rewrite_launch_bounds(Source *source, size_t at);

/** If the statement at `start` declares arrays, marks those whose length is not constant. */
void mark_variable_lengths(Source *source, size_t start);

/** Erases the special functions of <cmath>, unless the program uses one. It only saves time. */
void prune_special_functions(Source *source);

/**
 * `device` is the same file, preprocessed with __CUDA_ARCH__. Where a function differs between the
 * two, `host` gets the device's body or, if it runs on both sides, both bodies and a test for
 * which is running. It also gets the functions that only `device` has.
 */
void merge_device_bodies(Source *host, const Source *device);

#endif
