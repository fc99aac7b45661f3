/* What the tests of project 19 share: the tiny models, and changed copies of them. */
#pragma once

#include <jansson.h>

#include "support.h"

#define SMOLLM "tests/model/like-smollm"
#define LLAMA3 "tests/model/like-llama3"

/** What transformers and tokenizers made of the model in `folder`. */
static inline json_t *expected_of(const char *folder) {
    json_t *expected =
        json_load_file(format_text("%s/expected.json", folder), JSON_ALLOW_NUL, NULL);
    cr_assert_not_null(expected);
    return expected;
}

/** A copy of a model, after the shell command `change` has run in it. */
static inline const char *changed_model(const char *folder, const char *change) {
    const char *copy = scratch_path("a model");
    assert_status(
        run_command("rm -rf %1$s && cp -R %2$s %1$s && cd %1$s && export LC_ALL=C && %3$s",
                    shell_quote(copy), folder, change),
        0);
    return copy;
}

static inline CommandResult run_model(const char *folder, const char *arguments) {
    return run_command("%s --model %s %s", program_path(test_backend(), "project19"),
                       shell_quote(folder), arguments);
}
