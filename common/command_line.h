/**
 * @file
 * Reading a command line that has long options and at most one other argument.
 */
#pragma once

#include <errno.h>
#include <getopt.h>

#include "fail.h"
#include "size.h"

/** One option, as `--help` shows it. */
typedef struct {
    const char *name;  /**< `--chunk`. NULL ends a list, which has fewer than 32 options. */
    const char *value; /**< `SIZE`, or "" when it takes no value. */
    const char *help;  /**< What it does. */
} OptionSpec;

/** Returns whether `--help` or `-h` is anywhere on the command line. */
static inline bool has_help_option(int argc, char **argv) {
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) return true;
    return false;
}

/** Prints the options and the exit statuses, which end the text of `--help`, and exits. */
static inline void print_options_and_exit(const OptionSpec *specs) {
    for (const OptionSpec *spec = specs; spec->name; spec++)
        printf("  %s %-*s %s\n", spec->name, 19 - (int)strlen(spec->name), spec->value, spec->help);
    printf("  %-20s show this text\n", "--help");
    puts("\nExit status: 0 pass, 1 wrong result or failure at run time, 2 bad usage.");
    exit(EXIT_SUCCESS);
}

/** Returns the index in `specs` of the option at `words`, or exits. Its value is in `optarg`. */
static inline int read_option(const char *program, const OptionSpec *specs, char **words) {
    const int first_code = 256; // above the codes of single letters
    struct option known[32] = {{NULL, 0, NULL, 0}};
    for (int k = 0; specs[k].name; k++) {
        known[k].name = specs[k].name + strlen("--");
        known[k].has_arg = specs[k].value[0] ? required_argument : no_argument;
        known[k].val = first_code + k;
    }
    // getopt_long sees only this option. Otherwise it would read the bad size "-5" as an option,
    // and the next option as this one's value.
    char *line[] = {words[0], words[0], words[1], NULL};
    int count = words[1] && strncmp(words[1], "--", 2) != 0 ? 3 : 2, saved_optind = optind;
    optind = 0; // restarts getopt_long
    int found = getopt_long(count, line, ":", known, NULL);
    optind = saved_optind;

    // Abbreviations are refused, because a new option could change what one means.
    int k = (found == '?' || found == ':' ? optopt : found) - first_code;
    if (k < 0 || strcspn(words[0], "=") != strlen(specs[k].name))
        exit_with_error(EXIT_USAGE, "unknown option '%s'; `%s --help` lists the options", words[0],
                        program);
    if (found == '?') exit_with_error(EXIT_USAGE, "%s takes no value", specs[k].name);
    if (found == ':')
        exit_with_error(EXIT_USAGE, "%s needs a value: %s %s", specs[k].name, specs[k].name,
                        specs[k].value);
    return k;
}

/**
 * Reads the command line, or exits with 2 and the cause.
 *
 * `values[k]` becomes the value of the option `specs[k]`, or "" if it takes none. It is not changed
 * if that option is absent.
 *
 * @return The one argument that is not an option, or NULL. Messages call it `argument_name`.
 *         If that name is NULL, such an argument is refused.
 */
static inline const char *read_options_and_argument(int argc, char **argv, const OptionSpec *specs,
                                                    const char *values[],
                                                    const char *argument_name) {
    const char *argument = NULL;
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i];
        if (word[0] == '-' && !isdigit((unsigned char)word[1])) {
            int k = read_option(argv[0], specs, &argv[i]);
            values[k] = optarg ? optarg : "";
            if (optarg && optarg == argv[i + 1]) i++;
            continue;
        }
        if (!argument_name)
            exit_with_error(EXIT_USAGE,
                            "unexpected '%s': a text must follow its option, in \"quotes\"", word);
        bool is_unit = word[0] && strchr("KMGkmg", word[0]) && !word[1 + strspn(word + 1, "iBb")];
        if (is_unit && isdigit((unsigned char)argv[i - 1][0]))
            exit_with_error(EXIT_USAGE, "'%s %s' is two words: write it with no space, as %s%c",
                            argv[i - 1], word, argv[i - 1], word[0]);
        if (argument)
            exit_with_error(EXIT_USAGE, "unexpected '%s': %s is one word, and '%s' came first",
                            word, argument_name, argument);
        argument = word;
    }
    return argument;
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
