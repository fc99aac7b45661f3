/*
 * The rewriter turns preprocessed CUDA into C++ by editing its tokens. The functions and types that
 * the result uses are declared in include/cusim/.
 */
#ifndef CUSIMCC_REWRITE_H
#define CUSIMCC_REWRITE_H

#include "lex/declarations.h"

// A generated name is one of these prefixes, followed by the index of the token that it replaces.
#define HIDDEN_NAME "cusim_"
#define SHARED_KEY "cusim_shared_"

typedef struct {
    bool checks;
    bool relocatable; /**< -rdc=true: variables in device memory are visible to other files. */
    int capability;   /**< Such as 90. */
    bool is_specific; /**< As sm_90a is. */
} RewriteOptions;

/* The passes that the driver runs, in this order. Each edits the source, or sets its error. */

/** Edits `host` so that device code gets what `device`, preprocessed with __CUDA_ARCH__, has. */
void merge_device_pass(Source *host, Source *device);

/** Rewrites CUDA's extensions of C++. With checks, it also inserts calls to the checker. */
void rewrite(Source *source, RewriteOptions options);

/** Erases the special functions of <cmath>, unless the program uses one. This only saves time. */
void remove_special_functions(Source *source);

/** Gives the conversions and shifts on these lines of device code a GPU's results. */
void rewrite_overflows(Source *source, const Declarations *all, const Location *lines,
                       size_t count);

/* The parts of rewrite(). */

/** Rewrites the launch whose `<<<` starts at `at`. */
void rewrite_launch(Source *source, size_t at);

/** Moves the `__launch_bounds__` at `at` into its kernel's body. Returns its last token. */
size_t rewrite_launch_bounds(Source *source, size_t at);

/** Rewrites each cast of a kernel to `void *`, so that the runtime learns its parameter types. */
void rewrite_kernel_casts(Source *source);

/** Rewrites the declaration of variables whose first keyword is at `at`. Returns its end. */
size_t rewrite_variables(Source *source, size_t at, RewriteOptions options);

/** Rewrites the asm statement that starts at `at`. */
void rewrite_asm(Source *source, size_t at, RewriteOptions options);

/** Tells the checker of the kernel's __restrict__ parameters and extern __shared__ arrays. */
void instrument_aliases(Source *source, size_t keyword, size_t body);

/** If the statement at `start` declares arrays, marks those whose length is not constant. */
void mark_variable_length_arrays(Source *source, size_t start);

/** If a copy such as cudaMemcpy is called at `at`, tells the checker the sizes of its arrays. */
void instrument_copy(Source *source, size_t at);

/** Tells the checker the result of each CUDA call that the program does not look at. */
void instrument_unchecked_calls(Source *source);

/** Instruments the start of each kernel, its loops, and its uninitialized local variables. */
void instrument_device_functions(Source *source);

/** Marks spin loops. If the file needs lockstep, it also marks each kernel and loop. */
void mark_scheduling(Source *source);

/** Tells the checker which variables the statement declares without a value. */
void instrument_uninitialized_locals(Source *source, size_t first, size_t semicolon,
                                     bool is_in_for);

#endif
