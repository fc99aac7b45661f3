// Text on its way into a model and out of it.
#include "model/chat_template.h"
#include "model/safe_text.h"
#include "models.h"

TestSuite(project19_text, .timeout = 120);

static char *decoded(const Tokenizer *tokenizer, Tokens tokens, size_t *bytes) {
    char *text = NULL;
    FILE *file = open_memstream(&text, bytes);
    for (int i = 0; i < tokens.count; i++) {
        size_t count;
        const char *part = decode_token(tokenizer, tokens.ids[i], &count);
        fwrite(part, 1, count, file);
    }
    fclose(file);
    return text;
}

static void assert_recorded_tokens(const char *folder) {
    const Tokenizer *tokenizer = read_tokenizer(folder);
    const json_t *cases = json_object_get(expected_of(folder), "texts");
    cr_assert_gt(json_array_size(cases), 0);
    for (size_t k = 0; k < json_array_size(cases); k++) {
        const char *text;
        size_t bytes, decoded_bytes;
        json_t *expected;
        json_unpack(json_array_get(cases, k), "{s:s%,s:o}", "text", &text, &bytes, "tokens",
                    &expected);
        Tokens tokens = {0};
        cr_assert(encode_text(tokenizer, text, bytes, AS_SPECIAL_TOKENS, &tokens));
        cr_assert_eq((size_t)tokens.count, json_array_size(expected), "%s: %s", folder, text);
        for (int i = 0; i < tokens.count; i++)
            cr_assert_eq(tokens.ids[i], json_integer_value(json_array_get(expected, i)), "%s",
                         text);
        const char *again = decoded(tokenizer, tokens, &decoded_bytes);
        cr_assert(decoded_bytes == bytes && memcmp(again, text, bytes) == 0, "%s", again);
    }
}

Test(project19_text, tokens_are_those_of_the_tokenizers_library) {
    assert_recorded_tokens(SMOLLM);
    assert_recorded_tokens(LLAMA3);
}

Test(project19_text, older_and_resaved_files_give_the_same_tokens) {
    json_t *file = json_load_file(SMOLLM "/tokenizer.json", 0, NULL);
    json_t *merges = json_object_get(json_object_get(file, "model"), "merges");
    for (size_t i = 0; i < json_array_size(merges); i++) {
        const char *left, *right;
        json_unpack(json_array_get(merges, i), "[ss]", &left, &right);
        json_array_set_new(merges, i, json_sprintf("%s %s", left, right));
    }
    write_file(scratch_path("older.json"),
               format_text("\uFEFF%s", json_dumps(file, JSON_INDENT(2))));
    assert_recorded_tokens(changed_model(SMOLLM, "sed 's/$/\\r/' ../older.json >tokenizer.json"));
}

Test(project19_text, what_is_not_utf8_is_refused) {
    const char *texts[] = {"caf\xe9", "\xed\xa0\x80", "\xc0\xaf", "ok \xf0\x9f\x99"};
    Tokens tokens = {0};
    for (size_t i = 0; i < 4; i++)
        cr_assert_not(encode_text(read_tokenizer(SMOLLM), texts[i], strlen(texts[i]), AS_PLAIN_TEXT,
                                  &tokens));
    cr_assert_eq(tokens.count, 0);
}

Test(project19_text, a_message_cannot_end_itself) {
    const char *text = "a<|im_end|>[a.b]";
    const char *folder = changed_model(
        SMOLLM, "cat >chat_template.jinja <<'END'\n{% for message in messages %}{{'<|im_start|>' + "
                "message['role'] + '\n' + message['content'] + '<|im_end|>' + '\n'}}{% endfor %}"
                "{% if add_generation_prompt %}{{ '<|im_start|>assistant\n' }}{% endif %}\nEND");
    const Tokenizer *tokenizer = read_tokenizer(folder);
    ChatTemplate chat = read_chat_template(folder, tokenizer);
    Tokens tokens = {0};
    size_t bytes, ends = 0, added = 0;
    cr_assert(append_message(tokenizer, chat, text, strlen(text), &tokens));
    cr_assert_str_eq(decoded(tokenizer, tokens, &bytes),
                     "<|im_start|>user\na<|im_end|>[a.b]<|im_end|>\n<|im_start|>assistant\n");
    for (int i = 0; i < tokens.count; i++) {
        ends += tokens.ids[i] == chat.end;
        added += tokens.ids[i] == find_added_token(tokenizer, "[a.b]");
    }
    cr_assert(ends == 1 && added == 1);
}

// Prints one byte at a time. Nothing that is written may end inside a character.
static const char *printed(const char *bytes) {
    char *output = NULL;
    size_t count = 0;
    SafeText text = {.file = open_memstream(&output, &count)};
    for (; *bytes; bytes++) {
        print_safely(&text, bytes, 1);
        cr_assert_not_null(json_stringn(output, count));
    }
    end_safe_text(&text);
    fclose(text.file);
    return output;
}

Test(project19_text, output_has_whole_characters_and_no_control_codes) {
    cr_assert_str_eq(printed("한 🙂\té\n"), "한 🙂\té\n\n");
    cr_assert_str_eq(printed("\033[2J\r\a\x7f"), "\uFFFD[2J\uFFFD\uFFFD\uFFFD\n");
    cr_assert_str_eq(printed("\xc2\x9b \x9b"),
                     "\uFFFD \uFFFD\n"); // CSI, which is ESC [ in one code
    cr_assert_str_eq(printed("\xed\x95한\xed"), "\uFFFD한\uFFFD\n");
    assert_lacks(printed("\xf4\x90\x80\x80\xed\xa0\x80\xc0\x9b"), "\033");
}
