/**
 * @file
 * The command line that all steps and labs share: `stepNN [SIZE] [options]`.
 */
#ifndef COMMON_OPTIONS_H
#define COMMON_OPTIONS_H

#include <inttypes.h>

#include "save.h"

#define MAX_BLOCK_THREADS 1024     /**< No GPU takes more threads in one block. */
#define MAX_GRID_BLOCKS 2147483647 /**< Nor more blocks along a grid's x axis. */
#define MAX_STREAMS 64             /**< The most that `--streams` and `--threads` accept. */

/** The options that a program may take. Combine them with `|`. */
enum {
    TAKES_SAVE = 1 << 0,       /**< `--save FILE` */
    TAKES_SEED = 1 << 1,       /**< `--seed N` */
    TAKES_BLOCK = 1 << 2,      /**< `--block N` */
    TAKES_SWEEP = 1 << 3,      /**< `--sweep` */
    TAKES_CHUNK = 1 << 4,      /**< `--chunk SIZE` */
    TAKES_DEVICE_MEM = 1 << 5, /**< `--device-mem BYTES` */
    TAKES_STREAMS = 1 << 6,    /**< `--streams N` */
    TAKES_THREADS = 1 << 7,    /**< `--threads N` */
    TAKES_FMAS = 1 << 8,       /**< `--fmas N` */
    /** What every program that works on the three vectors takes. */
    TAKES_BASICS = TAKES_SAVE | TAKES_SEED
};

/** What a program says about itself. */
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

/** One option, as `--help` shows it. */
typedef struct {
    const char *name;  /**< `--chunk`. NULL ends a list. */
    const char *value; /**< `SIZE`, or "" when it takes no value. */
    const char *help;  /**< What it does. */
    int flag;          /**< Its `TAKES_` bit, or 0 if every program with this list takes it. */
} OptionSpec;

/** Returns the list of all options. */
static inline const OptionSpec *option_specs(void) {
    static const OptionSpec specs[] = {
        {"--block", "N", "threads a block, 1 to 1024", TAKES_BLOCK},
        {"--sweep", "", "run sizes from 1K up to SIZE, and find the break-even", TAKES_SWEEP},
        {"--streams", "N", "streams in the pipeline, 1 to 64", TAKES_STREAMS},
        {"--threads", "N", "host threads, 1 to 64", TAKES_THREADS},
        {"--fmas", "N", "go up to this many FMAs an element, 1 to 16384", TAKES_FMAS},
        {"--chunk", "SIZE", "elements a chunk", TAKES_CHUNK},
        {"--device-mem", "BYTES", "use no more device memory than this, say 8G", TAKES_DEVICE_MEM},
        {"--seed", "N", "choose other inputs (default 0)", TAKES_SEED},
        {"--save", "FILE", "write a, b and c as a float32 .npy file of shape (3, n)", TAKES_SAVE},
        {NULL, NULL, NULL, 0},
    };
    return specs;
}

/** Prints what follows the line on SIZE in `--help`, with those of `specs` that are in `takes`. */
static inline void common_finish_help(const OptionSpec *specs, int takes) {
    printf("  %-20s K, M and G are powers of 1024\n", "");
    for (const OptionSpec *spec = specs; spec->name; spec++)
        if ((spec->flag & ~takes) == 0)
            printf("  %s %-*s %s\n", spec->name, 19 - (int)strlen(spec->name), spec->value,
                   spec->help);
    printf("  %-20s show this text\n", "--help");
    puts("\nExit status: 0 pass, 1 wrong result or failure at run time, 2 bad usage.");
}

/** Prints the text of `--help`. */
static inline void print_help(const char *program, const Usage *usage, size_t default_size) {
    printf("usage: %s [SIZE] [options]\n\n%s\n\n", program, usage->summary);
    printf("  %-20s elements a vector: 1000, 64K, 1.5M, 1e6 (default %s)\n", "SIZE",
           format_size(default_size).text);
    common_finish_help(option_specs(), usage->takes);
}

/** Returns the size in `text`, or refuses it as a value of `name`. */
static inline size_t size_argument(const char *name, const char *text, SizeKind kind) {
    size_t size = 0;
    const char *problem = parse_size(text, kind, &size);
    if (problem) exit_with_error(EXIT_USAGE, "bad %s '%s': %s", name, text, problem);
    return size;
}

/** Returns the plain number in `text`, or refuses it as a value of `name`. */
static inline size_t number_argument(const char *name, const char *text, size_t least,
                                     size_t most) {
    size_t number = 0;
    const char *rest = text;
    errno = 0;
    if (read_digits(&rest, &number) == 0 || *rest || errno || number < least || number > most)
        exit_with_error(EXIT_USAGE, "bad %s '%s': it must be a whole number from %zu to %zu", name,
                        text, least, most);
    return number;
}

/** Checks one option's value and stores it. */
static inline void set_option(Options *options, const OptionSpec *spec, const char *value) {
    const char *name = spec->name;
    int flag = spec->flag;
    if (flag == TAKES_SAVE) require_savable(value);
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

/** The C library's `struct option`. Including getopt.h would take that name from programs. */
typedef struct {
    const char *name; /**< Without its dashes. */
    int has_arg;      /**< 1 if it takes a value. */
    int *flag;        /**< NULL */
    int val;          /**< What getopt_long() returns for it. */
} CommonLongOption;

/** The C library's getopt_long(), under a name of our own for the same reason. */
int common_getopt_long(int argc, char *const *argv, const char *letters,
                       const CommonLongOption *known, int *index) __asm__("getopt_long");

/** Returns which of `specs` stands at `words`, or NULL for none in `takes`. It sets `optarg`. */
static inline const OptionSpec *common_match_option(const OptionSpec *specs, int takes,
                                                    char **words) {
    CommonLongOption known[32] = {{NULL, 0, NULL, 0}};
    for (int k = 0; specs[k].name; k++) {
        CommonLongOption one = {specs[k].name + 2, specs[k].value[0] != '\0', NULL, 256 + k};
        known[k] = one;
    }
    // getopt_long gets one option at a time, or it would take "-5" for one, and "--x" for a value.
    char *line[] = {words[0], words[0], words[1], NULL};
    int count = words[1] && strncmp(words[1], "--", 2) != 0 ? 3 : 2, callers_optind = optind;
    optind = 0; // start afresh
    int found = common_getopt_long(count, line, ":", known, NULL);
    optind = callers_optind;

    int k = (found == '?' || found == ':' ? optopt : found) - 256; // below 256 are single letters
    const OptionSpec *spec = k >= 0 && (specs[k].flag & ~takes) == 0 ? &specs[k] : NULL;
    // No abbreviations: a new option could change what one means.
    if (!spec || strcspn(words[0], "=") != strlen(spec->name)) return NULL;
    if (found == '?') exit_with_error(EXIT_USAGE, "%s takes no value", spec->name);
    if (found == ':')
        exit_with_error(EXIT_USAGE, "%s needs a value: %s %s", spec->name, spec->name, spec->value);
    return spec;
}

/** Like common_match_option(), but refuses an option that `program` does not take. */
static inline const OptionSpec *common_require_option(const char *program, const OptionSpec *specs,
                                                      int takes, char **words) {
    const OptionSpec *spec = common_match_option(specs, takes, words);
    if (!spec)
        exit_with_error(EXIT_USAGE, "unknown option '%s'; `%s --help` lists the options", words[0],
                        program);
    return spec;
}

/** Returns whether `word` is meant as an option. "-5" is a bad size instead. */
static inline bool common_is_option(const char *word) {
    return word[0] == '-' && !isdigit((unsigned char)word[1]);
}

/** Returns whether `--help` or `-h` stands anywhere on the command line. */
static inline bool common_asks_for_help(int argc, char **argv) {
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) return true;
    return false;
}

/** Reads `--name`, `--name value` or `--name=value` at `words`. Returns how many words it took. */
static inline int read_option(Options *options, const Usage *usage, char **words) {
    const OptionSpec *spec =
        common_require_option(options->program, option_specs(), usage->takes, words);
    set_option(options, spec, optarg);
    return optarg && optarg == words[1] ? 2 : 1;
}

/** Refuses `word` as SIZE if it is the rest of `previous`, or if `earlier` was SIZE already. */
static inline void common_require_one_size(const char *earlier, const char *previous,
                                           const char *word) {
    bool is_lone_unit = word[0] && strchr("KMGkmg", word[0]) && !word[1 + strspn(word + 1, "iBb")];
    if (is_lone_unit && isdigit((unsigned char)previous[0]))
        exit_with_error(EXIT_USAGE, "'%s %s' is two words: write it with no space, as %s%c",
                        previous, word, previous, word[0]);
    if (earlier)
        exit_with_error(EXIT_USAGE, "unexpected '%s': SIZE is one word, and '%s' came first", word,
                        earlier);
}

/** Reads `word` as SIZE. `previous` is the word before it. */
static inline void read_size(Options *options, const char *previous, const char *word) {
    common_require_one_size(options->size_text, previous, word);
    options->size = size_argument("SIZE", word, COUNTS_ELEMENTS);
    options->size_text = word;
}

/** Reads the command line. Exits with 0 after `--help`, and with 2 and the cause on bad usage. */
static inline Options parse_options(int argc, char **argv, const Usage *usage) {
    atexit(common_require_output);
    Options options;
    memset(&options, 0, sizeof options);
    options.program = argv[0];
    options.size = usage->default_size;
#ifdef __CUSIM_CHECKS__
    // Checking is slow, so start small; and at a prime, where a missing guard cannot hide.
    options.size = min_size(options.size, 100003);
#endif

    if (common_asks_for_help(argc, argv)) {
        print_help(argv[0], usage, options.size);
        exit(EXIT_SUCCESS);
    }
    for (int i = 1; i < argc; i++) {
        if (common_is_option(argv[i]))
            i += read_option(&options, usage, &argv[i]) - 1;
        else
            read_size(&options, argv[i - 1], argv[i]);
    }
    return options;
}

/** Refuses more elements than one block has threads, for the programs that come before step 03. */
static inline void require_one_block(size_t n) {
    if (n > MAX_BLOCK_THREADS)
        exit_with_error(EXIT_USAGE, "this program launches one block, and a block holds at most "
                                    "1024 threads.\n  For more elements, see step 03: make step03");
}

#endif
