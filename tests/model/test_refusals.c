// What project 19 cannot run is refused with its cause, and a bad download is never used.
#include "models.h"

TestSuite(project19_refusals, .timeout = 300);

#define ADD(setting) "sed -i '1a" setting ",' config.json"
#define CONFIG(from, to) "sed -i 's/" from "/" to "/' config.json"
#define TOKENIZER(from, to) "sed -i 's/" from "/" to "/' tokenizer.json"
#define HEADER(from, to) "sed -i '1,2s/" from "/" to "/' model.safetensors"

static const struct {
    const char *folder, *change, *cause;
} CASES[] = {
    {SMOLLM, "rm config.json", "config.json': No such file"},
    {SMOLLM, "truncate -s 99 config.json", "bad JSON in line"},
    {SMOLLM, CONFIG("\"llama\"", "\"qwen2\""), "model_type = \"qwen2\" is not implemented"},
    {SMOLLM, CONFIG("silu", "gelu"), "hidden_act = \"gelu\""},
    {SMOLLM, CONFIG("mlp_bias\": false", "mlp_bias\": true"), "mlp_bias = true"},
    {SMOLLM, ADD("\"sliding_window\": 4"), "sliding_window = 4"},
    {SMOLLM, ADD("\"partial_rotary_factor\": 0.5"), "partial_rotary_factor = 0.5"},
    {SMOLLM, ADD("\"\\\\u001b[2J\": 1"), "\uFFFD[2J = 1"},
    {SMOLLM, ADD("\"rope_scaling\": {\"type\": \"linear\", \"factor\": 2}"), "rope_scaling = {"},
    {LLAMA3, CONFIG("llama3", "yarn"), "yarn"},
    {SMOLLM, CONFIG("value_heads\": 2", "value_heads\": 4"), "multiple of num_key_value_heads"},
    {SMOLLM, CONFIG("size\": 56", "size\": 52"), "intermediate_size is 52"},
    {SMOLLM, CONFIG("size\": 56", "size\": \"56\""), "intermediate_size must be a positive"},
    {SMOLLM, CONFIG("size\": 56", "size\": 64"),
     "has the shape [56, 48], and config.json needs [64, 48]"},
    {SMOLLM, CONFIG("layers\": 2", "layers\": 1"), "the tensor model.layers.1."},
    {SMOLLM, CONFIG("layers\": 2", "layers\": 3"), "has the tensor model.layers.2."},
    {SMOLLM, CONFIG("embeddings\": true", "embeddings\": false"), "has the tensor lm_head.weight"},
    {SMOLLM, "rm *.safetensors", "no .safetensors file"},
    {SMOLLM, "truncate -s -1 model.safetensors", "cut short"},
    {SMOLLM, "truncate -s 5 model.safetensors", "cut short"},
    {SMOLLM, "echo version https://git-lfs >model.safetensors", "git lfs pull"},
    {SMOLLM, "cp model.safetensors again.safetensors", "in another file too"},
    {SMOLLM, HEADER("BF16", "BOOL"), "has the dtype BOOL"},
    {SMOLLM, HEADER("up_proj.weight\":{\"dtype\":\"BF16\"", "up_proj.weight\":{\"dtype\": \"F16\""),
     "different dtypes"},
    {SMOLLM, HEADER("offsets\":\\[0,", "offsets\":[2,"), "overlap, or have gaps"},
    {LLAMA3, "rm model-00002*", "none of its files has the tensor"},
    {SMOLLM,
     "head -c -96 model.safetensors >x && head -c 96 /dev/zero | tr '\\0' '\\377' >>x && mv x "
     "model.safetensors",
     "NaN"},
    {SMOLLM, TOKENIZER("normalizer\":null", "normalizer\":{\"type\":\"NFC\"}"), "NFC"},
    {SMOLLM, TOKENIZER("\"BPE\"", "\"Unigram\""), "Unigram"},
    {SMOLLM, TOKENIZER("\"Digits\"", "\"Metaspace\""), "Metaspace"},
    {SMOLLM, TOKENIZER("prefix_space\":false", "prefix_space\":true"), "add_prefix_space = true"},
    {SMOLLM, TOKENIZER("lstrip\":false", "lstrip\":true"), "lstrip = true"},
    {SMOLLM, TOKENIZER("fallback\":false", "fallback\":true"), "byte_fallback = true"},
    {SMOLLM, TOKENIZER("merges\":\\[\\[", "merges\":[[\"no\",\"such\"],["), "merge 0"},
    {SMOLLM, TOKENIZER("\"id\":1,", "\"id\":999,"), "token 999"},
    {LLAMA3, TOKENIZER("Isolated", "Removed"), "behavior = \"Removed\""},
    {SMOLLM, "echo {} >tokenizer_config.json", "no chat_template"},
    {SMOLLM, "echo '{{ bos_token }}' >chat_template.jinja", "chat_template is not implemented"},
    {SMOLLM, CONFIG("embeddings\": 200", "embeddings\": 20"), "and the context holds 20"},
};

Test(project19_refusals, a_bad_model_is_refused_by_name) {
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        CommandResult result =
            run_model(changed_model(CASES[i].folder, CASES[i].change), "--prompt Hi --tokens 2");
        cr_expect(result.status == 1 && strstr(result.err, CASES[i].cause), "after %s: %s",
                  CASES[i].change, describe_result(result));
    }
}

Test(project19_refusals, harmless_differences_are_accepted) {
    const char *change =
        ADD("\"sliding_window\": null, \"_name_or_path\": \"x\"") " && echo >._model.safetensors";
    assert_status(run_model(changed_model(SMOLLM, change), "--prompt Hi --tokens 2"), 0);
}

Test(project19_refusals, a_model_that_does_not_fit) {
    CommandResult result =
        run_command("CUSIM_MEMORY=128K build/check/project19 --model " SMOLLM " --prompt Hi");
    assert_status(result, 1);
    assert_contains(result.err, "the model does not fit: its weights need ");
}

Test(project19_refusals, bad_usage) {
    const char *lines[] = {"Hello",
                           "--chat --prompt x",
                           "--chat --raw",
                           "--tokens 3",
                           "--version none",
                           "--prompt x --temperature -1",
                           "--prompt x --temperature nan",
                           "--prompt x --tokens many",
                           "--prompt x --save /no/such/folder"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        assert_status(run_model(SMOLLM, lines[i]), 2);
    assert_contains(run_model(SMOLLM, "--raw --prompt ''").err, "no tokens");
    assert_contains(run_command("here=$PWD && cd %s && \"$here/%s\" --chat",
                                shell_quote(scratch_dir()),
                                program_path(test_backend(), "project19"))
                        .err,
                    "Run `make model`");
}

static CommandResult download(const char *model) {
    return run_command("here=$PWD && cd %s && HF_ENDPOINT=file:///proc/self/cwd/hub "
                       "sh \"$here/common/model/download.sh\" list %s models",
                       shell_quote(scratch_dir()), model);
}

Test(project19_refusals, a_download_counts_only_when_it_is_whole) {
    skip_without("curl");
    const char *served = scratch_path("hub/us/m/resolve/1/f"), *file = scratch_path("models/m/f");
    const char *checksum = run_command("printf whole | sha256sum").out;
    write_file(scratch_path("list"),
               format_text("# us/m 0\nus/m 1\n  f %.64s\nus/n 1\n  g 0\n", checksum));
    assert_contains(download("other").err, "there is no other");
    assert_contains(download("m").err, "could not download");

    write_file(served, "who");
    assert_contains(download("m").err, "wrong checksum");
    cr_assert_not(file_exists(file));

    write_file(served, "___le"); // only a download that continues gets the right bytes
    write_file(format_text("%s.part", file), "who");
    assert_status(download("m"), 0);
    cr_assert_str_eq(read_file(file), "whole");
    assert_status(download("m"), 0);

    write_file(file, "my own weights");
    assert_contains(download("m").err, "is not the published file");
    cr_assert_str_eq(read_file(file), "my own weights");
}
