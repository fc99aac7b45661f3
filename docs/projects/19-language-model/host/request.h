// The command line, and `--save`.
#pragma once
#include "../state.h"
#include "command_line.h"
#include "model/tokenizer.h"
#include "project/array.h"

struct Request {
    const Version *version; // NULL if none was named
    const char *folder, *prompt, *save_folder;
    bool is_chat, is_raw;
    int most_tokens;
    float temperature;
    uint64_t seed;
};

#define USUAL_FOLDER "build/models/SmolLM2-135M-Instruct"

enum { LIST, VERSION, MODEL, PROMPT, CHAT, RAW, TOKENS, TEMPERATURE, SEED, SAVE, OPTIONS };
static const OptionSpec OPTION_SPECS[OPTIONS + 1] = {
    {"--list", "", "name the versions, the simplest first"},
    {"--version", "NAME", "run only this version (an answer's default is overlap)"},
    {"--model", "FOLDER", "another model than the one that `make model` fetches"},
    {"--prompt", "TEXT", "answer this"},
    {"--chat", "", "answer each line that you type, until Ctrl-D"},
    {"--raw", "", "continue the prompt as it is, with no chat template"},
    {"--tokens", "N", "the most tokens in an answer (default 512)"},
    {"--temperature", "T", "how random an answer is; 0, the default, takes the likeliest token"},
    {"--seed", "N", "choose other random numbers (default 0)"},
    {"--save", "FOLDER", "write tokens.npy, and the logits after the prompt as logits.npy"},
};

static const Version *find_version(const Version *versions, const char *name) {
    for (const Version *version = versions; version->name; version++)
        if (strcmp(version->name, name) == 0) return version;
    exit_with_error(EXIT_USAGE, "bad --version '%s': --list names the versions", name);
}

static float temperature_from(const char *text) {
    char *end;
    float value = strtof(text, &end);
    if (end > text && !*end && value >= 0 && value <= 1000) return value;
    exit_with_error(EXIT_USAGE, "bad --temperature '%s': it must be from 0 to 1000, as in 0.7",
                    text);
}

static Request read_request(int argc, char **argv, const Version *versions) {
    atexit(fail_if_stdout_was_lost);
    if (has_help_option(argc, argv)) {
        printf(
            "usage: %s [options]\n\nRuns a language model. Without --prompt or --chat, it compares "
            "each version with the CPU,\non a tiny random model or on --model.\n\n",
            argv[0]);
        print_options_and_exit(OPTION_SPECS);
    }
    const char *given[OPTIONS] = {NULL};
    read_options_and_argument(argc, argv, OPTION_SPECS, given, NULL);
    for (const Version *version = versions; given[LIST] && version->name; version++)
        puts(version->name);
    if (given[LIST]) exit(EXIT_SUCCESS);
    if (given[CHAT] && given[PROMPT])
        exit_with_error(EXIT_USAGE, "give --chat or --prompt, not both");
    if (given[RAW] && !given[PROMPT]) exit_with_error(EXIT_USAGE, "--raw needs --prompt");
    if ((given[TOKENS] || given[TEMPERATURE]) && !given[PROMPT] && !given[CHAT])
        exit_with_error(EXIT_USAGE, "--tokens and --temperature need --prompt or --chat");

    Request r = {
        NULL, given[MODEL], given[PROMPT], given[SAVE], !!given[CHAT], !!given[RAW], 512, 0, 0};
    if (given[VERSION]) r.version = find_version(versions, given[VERSION]);
    if (given[TOKENS]) r.most_tokens = number_argument("--tokens", given[TOKENS], 0, 1 << 30);
    if (given[TEMPERATURE]) r.temperature = temperature_from(given[TEMPERATURE]);
    if (given[SEED]) r.seed = number_argument("--seed", given[SEED], 0, SIZE_MAX);
    if (!r.folder && (r.prompt || r.is_chat)) {
        r.folder = USUAL_FOLDER;
        if (access(USUAL_FOLDER "/config.json", F_OK) != 0)
            exit_with_error(EXIT_FAILURE, "there is no model in " USUAL_FOLDER ". Run `make model` "
                                          "(270 MB), or give --model FOLDER.");
    }
    return r;
}

// The next call overwrites the text.
static const char *save_path(const Request *r, const char *name) {
    static char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.npy", r->save_folder, name);
    return path;
}

static void require_results_savable(const Request *r) {
    if (!r->save_folder) return;
    require_savable(save_path(r, "tokens"), NULL);
    require_savable(save_path(r, "logits"), NULL);
}

static void save_results(const Request *r, Tokens tokens, float *logits, int vocabulary) {
    if (!r->save_folder) return;
    Array ids = vector_of(UINT32, tokens.ids, tokens.count);
    Array scores = vector_of(FLOAT32, logits, vocabulary);
    begin_file_set();
    save_file_safely(save_path(r, "tokens"), write_array, &ids);
    save_file_safely(save_path(r, "logits"), write_array, &scores);
    commit_file_set();
}
