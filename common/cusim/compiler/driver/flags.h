/* nvcc's command line, sorted by the step that needs each part. */
#ifndef CUSIMCC_FLAGS_H
#define CUSIMCC_FLAGS_H

#include <stdbool.h>

#include "base/list.h"

/** What the objects are made into. SHARED_RUNTIME is for the simulator's own build. */
typedef enum { PROGRAM, SHARED_LIBRARY, STATIC_LIBRARY, DEVICE_LINK, SHARED_RUNTIME } Product;

typedef struct {
    Product product;
    List inputs;
    List preprocess, dependencies, compile, link;
    List every_step; /**< What -Xcompiler passes on. */
    const char *output, *object_folder, *standard;
    bool is_fast, compile_only, all_are_cuda, relocatable, then_run, is_verbose, relaxed_constexpr;
    bool dependencies_only;
    int capability;   /**< From -arch or -gencode, such as 90. 0 if neither is given. */
    bool is_specific; /**< It ends in `a`, as sm_90a does. */
} Flags;

enum { DEFAULT_CAPABILITY = 80 };

/** Exits after --help or --version, and on a flag that it does not know. */
Flags read_flags(char **words);

#endif
