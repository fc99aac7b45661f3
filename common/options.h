/**
 * @file
 * The command line that all steps and labs share: `stepNN [SIZE] [options]`.
 */
#pragma once

#include <inttypes.h>

#include "command_line.h"
#include "save.h"
#include "vectors.h"

#define MAX_BLOCK_THREADS 1024     /**< The most threads in one block, on any GPU. */
#define MAX_GRID_BLOCKS 2147483647 /**< The most blocks along a grid's x axis. */
#define MAX_STREAMS 64             /**< The most that `--streams` and `--threads` accept. */

/** The options that a program may take. Combine them with `|`. */
enum {
    TAKES_BLOCK = 1 << 0,      /**< `--block N` */
    TAKES_SWEEP = 1 << 1,      /**< `--sweep` */
    TAKES_STREAMS = 1 << 2,    /**< `--streams N` */
    TAKES_THREADS = 1 << 3,    /**< `--threads N` */
    TAKES_FMAS = 1 << 4,       /**< `--fmas N` */
    TAKES_CHUNK = 1 << 5,      /**< `--chunk SIZE` */
    TAKES_DEVICE_MEM = 1 << 6, /**< `--device-mem BYTES` */
    TAKES_SEED = 1 << 7,       /**< `--seed N` */
    TAKES_SAVE = 1 << 8,       /**< `--save FILE` */
    /** What every program that works on the three vectors takes. */
    TAKES_BASICS = TAKES_SAVE | TAKES_SEED
};

/** Describes a program's command line. */
typedef struct {
    const char *summary; /**< One sentence, for `--help`. */
    size_t default_size; /**< The SIZE to use when none is given. */
    int takes;           /**< The options that it takes: `TAKES_BASICS | TAKES_BLOCK`. */
} Usage;

/** What the command line asked for. An option that was not given is 0 or NULL. */
typedef struct {
    const char *program;   /**< How the program was called. */
    size_t size;           /**< SIZE in elements, or the default. */
    const char *size_text; /**< SIZE as it was typed; NULL for the default. */
    const char *save_path; /**< `--save` */
    uint64_t seed;         /**< `--seed` */
    unsigned block;        /**< `--block`, in threads. */
    bool sweep;            /**< `--sweep` */
    size_t chunk;          /**< `--chunk`, in elements. */
    size_t device_bytes;   /**< `--device-mem` */
    unsigned streams;      /**< `--streams` */
    unsigned threads;      /**< `--threads` */
    unsigned fmas;         /**< `--fmas` */
} Options;

/** Returns the list of all options, in the order of their `TAKES_` bits. */
static inline const OptionSpec *option_specs(void) {
    static const OptionSpec specs[] = {
        {"--block", "N", "threads per block, 1 to 1024"},
        {"--sweep", "", "run sizes from 1K up to SIZE, and find the break-even"},
        {"--streams", "N", "streams in the pipeline, 1 to 64"},
        {"--threads", "N", "host threads, 1 to 64"},
        {"--fmas", "N", "go up to this many FMAs per element, 1 to 16384"},
        {"--chunk", "SIZE", "elements per chunk"},
        {"--device-mem", "BYTES", "use no more device memory than this, such as 8G"},
        {"--seed", "N", "choose other inputs (default 0)"},
        {"--save", "FILE", "write a, b and c as a float32 .npy file of shape (3, n)"},
        {NULL, NULL, NULL},
    };
    return specs;
}

/** Checks the value of the option whose `TAKES_` bit is `flag`, and stores it. */
static inline void set_option(Options *options, int flag, const char *name, const char *value) {
    if (flag == TAKES_SAVE) require_savable(value, NULL);
    if (flag == TAKES_SAVE) options->save_path = value;
    if (flag == TAKES_SEED) options->seed = number_argument(name, value, 0, SIZE_MAX);
    if (flag == TAKES_BLOCK) options->block = number_argument(name, value, 1, MAX_BLOCK_THREADS);
    if (flag == TAKES_SWEEP) options->sweep = true;
    if (flag == TAKES_CHUNK) options->chunk = size_argument(name, value, COUNTS_ELEMENTS);
    if (flag == TAKES_DEVICE_MEM) options->device_bytes = size_argument(name, value, COUNTS_BYTES);
    if (flag == TAKES_STREAMS) options->streams = number_argument(name, value, 1, MAX_STREAMS);
    if (flag == TAKES_THREADS) options->threads = number_argument(name, value, 1, MAX_STREAMS);
    if (flag == TAKES_FMAS) options->fmas = number_argument(name, value, 1, 16 * KILO);
}

/** Reads `word` as SIZE. */
static inline void read_size(Options *options, const char *word) {
    options->size = size_argument("SIZE", word, COUNTS_ELEMENTS);
    options->size_text = word;
}

/** Reads the command line. Exits with 0 after `--help`, and with 2 and the cause on bad usage. */
static inline Options parse_options(int argc, char **argv, const Usage *usage) {
    atexit(fail_if_stdout_was_lost);
    Options options;
    memset(&options, 0, sizeof options);
    options.program = argv[0];
    options.size = usage->default_size;
#ifdef __CUSIM_CHECKS__
    // Checking is slow, so the default is small. It is a prime, which exposes a missing guard.
    options.size = min_size(options.size, 100003);
#endif

    OptionSpec taken[16] = {{NULL, NULL, NULL}};
    int flags[16], count = 0;
    for (int k = 0; option_specs()[k].name; k++) {
        if (!(usage->takes & 1 << k)) continue;
        flags[count] = 1 << k;
        taken[count++] = option_specs()[k];
    }
    if (has_help_option(argc, argv)) {
        printf("usage: %s [SIZE] [options]\n\n%s\n\n", argv[0], usage->summary);
        printf("  %-20s elements per vector: 1000, 64K, 1.5M, 1e6 (default %s)\n", "SIZE",
               format_size(options.size).text);
        printf("  %-20s K, M and G are powers of 1024\n", "");
        print_options_and_exit(taken);
    }

    const char *values[16] = {NULL};
    const char *size_text = read_options_and_argument(argc, argv, taken, values, "SIZE");
    if (size_text) read_size(&options, size_text);
    for (int k = 0; k < count; k++)
        if (values[k]) set_option(&options, flags[k], taken[k].name, values[k]);
    return options;
}

/** Refuses more elements than one block has threads, for the programs that come before step 03. */
static inline void require_one_block(size_t n) {
    if (n > MAX_BLOCK_THREADS)
        exit_with_error(EXIT_USAGE, "this program launches one block, and a block holds at most "
                                    "1024 threads.\n  For more elements, see step 03: make step03");
}
