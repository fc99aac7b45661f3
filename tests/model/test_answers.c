// Project 19 computes what transformers computes, in every version.
#include <math.h>

#include "../projects/ladders.h"
#include "model/tokenizer.h"
#include "models.h"

TestSuite(project19, .timeout = 600);

static const char *continue_prompt(const char *program, const char *folder, const char *options) {
    const char *prompt = json_string_value(json_object_get(expected_of(folder), "prompt"));
    const char *saved = scratch_dir();
    CommandResult result =
        run_command("%s --model %s --raw --prompt %s --tokens 8 --save %s %s", program, folder,
                    shell_quote(prompt), shell_quote(saved), options);
    assert_status(result, 0);
    cr_assert_str_empty(result.err);
    return saved;
}

static double logit_error(const char *saved, const char *folder) {
    SavedArray logits = load_array(saved, "logits", "<f4");
    const json_t *expected = json_object_get(expected_of(folder), "logits");
    cr_assert_eq(logits.count, json_array_size(expected));
    double error = 0;
    for (size_t i = 0; i < logits.count; i++)
        error = fmax(error, fabs(((const float *)logits.data)[i] -
                                 json_number_value(json_array_get(expected, i))));
    return error;
}

static json_t *saved_tokens(const char *saved) {
    SavedArray tokens = load_array(saved, "tokens", "<u4");
    json_t *list = json_array();
    for (size_t i = 0; i < tokens.count; i++)
        json_array_append_new(list, json_integer(((const uint32_t *)tokens.data)[i]));
    return list;
}

static bool has_greedy_tokens(const char *saved, const char *folder) {
    return json_equal(saved_tokens(saved), json_object_get(expected_of(folder), "tokens"));
}

Test(project19, every_version_agrees_with_transformers) {
    const char *folders[] = {SMOLLM, LLAMA3},
               *versions[] = {"naive", "wide", "fused", "graph", "overlap"};
    const char *program = program_path(test_backend(), "project19");
    for (size_t k = 0; k < 2; k++) {
        for (size_t i = 0; i < 5; i++) {
            const char *saved =
                continue_prompt(program, folders[k], format_text("--version %s", versions[i]));
            cr_assert_lt(logit_error(saved, folders[k]), 1e-4, "%s %s", folders[k], versions[i]);
            cr_assert(has_greedy_tokens(saved, folders[k]), "%s %s", folders[k], versions[i]);
        }
        double error =
            logit_error(continue_prompt(program, folders[k], "--version int8"), folders[k]);
        cr_assert(error > 1e-3 && error < 0.2, "8 bits changed a logit by %g", error);
    }
}

Test(project19, an_answer_is_clean_under_the_checker) {
    cr_assert(has_greedy_tokens(continue_prompt("build/check/project19", LLAMA3, ""), LLAMA3));
}

Test(project19, each_kernel_matches_the_cpu) {
    CommandResult result = run_command("build/check/model-kernels");
    assert_status(result, 0);
    cr_assert_str_empty(result.err);
    assert_contains(result.out, "sample, the position: ok");
    if (on_gpu()) assert_status(run_command("build/gpu/model-kernels"), 0);
}

Test(project19, the_counts_improve_down_the_ladder) {
    const char *table = checked_run("project19", "");
    const char *names[] = {"\nnaive", "\nwide", "\nfused", "\nint8"};
    size_t kernels[4], requests[4], sectors[4];
    for (size_t i = 0; i < 4; i++)
        cr_assert_eq(sscanf(strstr(table, names[i]), "%*s %*f %*f MiB %zu %zu %zu", &kernels[i],
                            &requests[i], &sectors[i]),
                     3);
    cr_assert(kernels[1] == 16 * 2 + 4 && kernels[2] == 5 * 2 + 3, "%s", table);
    cr_assert(sectors[1] < sectors[0] && requests[1] < requests[0] / 4, "%s", table);
    cr_assert_lt(sectors[3], sectors[2], "%s", table);
}

Test(project19, the_ladder_passes_on_a_model_from_files) {
    assert_contains(run_model(LLAMA3, "").out, "\nresult = PASS (every version");
}

Test(project19, a_fault_in_the_fused_kernels_fails) {
    const char *file = scratch_path("faulty/3-fused.cuh"), *program = scratch_path("program");
    assert_status(run_command("cp -R docs/projects/19-* %s", shell_quote(scratch_path("faulty"))),
                  0);
    write_file(file, replace_once(read_file(file), "is_v ? 0 : position", "position"));
    const char *libraries = run_command("for name in jansson pcre2-8; do sh common/make/library.sh "
                                        "flags $name; done | tr '\\n' ' '")
                                .out;
    assert_status(compile_cuda("check", scratch_path("faulty/main.cu"), program,
                               format_text("build/model/*.o %s", libraries)),
                  0);
    CommandResult result =
        run_command("%s --model " SMOLLM " --version overlap", shell_quote(program));
    assert_status(result, 1);
    assert_contains(result.out, "\nresult = FAIL");
}

Test(project19, the_seed_decides_a_random_answer) {
    const char *program = program_path(test_backend(), "project19");
    json_t *first = saved_tokens(continue_prompt(program, SMOLLM, "--temperature 2 --seed 1"));
    cr_assert(json_equal(first, saved_tokens(continue_prompt(
                                    program, SMOLLM, "--temperature 2 --seed 1 --version naive"))));
    cr_assert_not(json_equal(
        first, saved_tokens(continue_prompt(program, SMOLLM, "--temperature 2 --seed 2"))));
}

Test(project19, an_answer_stops_at_the_end_token_or_when_the_context_is_full) {
    const json_t *tokens = json_object_get(expected_of(SMOLLM), "tokens");
    size_t count = json_array_size(tokens);
    const char *program = program_path(test_backend(), "project19");
    const char *change =
        format_text("sed -i 's/\"eos_token_id\": null/\"eos_token_id\": [0, %lld]/' config.json",
                    json_integer_value(json_array_get(tokens, count - 8)));
    const char *options = format_text("--model %s", shell_quote(changed_model(SMOLLM, change)));
    cr_assert_eq(json_array_size(saved_tokens(continue_prompt(program, SMOLLM, options))),
                 count - 7);

    CommandResult result = run_model(SMOLLM, "--raw --prompt \"$(printf %0197d 0)\"");
    assert_status(result, 0);
    assert_contains(result.out, "\nnew tokens = 4 (the context is full)\n");
}

static char *text_of(const char *saved, size_t left_out) {
    SavedArray tokens = load_array(saved, "tokens", "<u4");
    const Tokenizer *tokenizer = read_tokenizer(SMOLLM);
    char *text = "";
    for (size_t i = 0, bytes; i < tokens.count - left_out; i++) {
        const char *part = decode_token(tokenizer, (int)((const uint32_t *)tokens.data)[i], &bytes);
        text = format_text("%s%.*s", text, (int)bytes, part);
    }
    return text;
}

static CommandResult chat(const char *lines, int tokens) {
    return run_command("printf '%s' | %s --model " SMOLLM " --chat --tokens %d --save %s", lines,
                       program_path(test_backend(), "project19"), tokens,
                       shell_quote(scratch_dir()));
}

Test(project19, a_chat_goes_on_after_a_bad_line) {
    CommandResult result = chat("\uFEFFHello\\r\\n\\n\\377\\n%0300d\\nthe", 3);
    assert_status(result, 1);
    assert_contains(result.err, "not UTF-8");
    assert_contains(result.err, "and the context holds 200");
    cr_assert_eq(count_occurrences(result.out, "new tokens = 3"), 2, "%s", result.out);
    const char *text = text_of(scratch_dir(), 3);
    assert_contains(text,
                    "Face<|im_end|>\n<|im_start|>user\nHello<|im_end|>\n<|im_start|>assistant\n");
    assert_contains(text, "<|im_end|>\n<|im_start|>user\nthe<|im_end|>\n<|im_start|>assistant\n");
    cr_assert_eq(count_occurrences(text, "user"), 2);
}

Test(project19, a_second_message_is_read_as_if_all_were_one_prompt) {
    assert_status(chat("Hello\\nthe", 0), 0);
    SavedArray in_turns = load_array(scratch_dir(), "logits", "<f4");
    assert_status(run_model(SMOLLM, format_text("--raw --prompt %s --tokens 0 --save %s",
                                                shell_quote(text_of(scratch_dir(), 0)),
                                                shell_quote(scratch_dir()))),
                  0);
    SavedArray at_once = load_array(scratch_dir(), "logits", "<f4");
    for (size_t i = 0; i < at_once.count; i++)
        cr_assert_float_eq(((const float *)in_turns.data)[i], ((const float *)at_once.data)[i],
                           1e-4);
}
