/* A text is cut by one pattern after another, first at the added tokens, and then into words. */
#include "tokenizer.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <string.h>

#include "bpe.h"
#include "fail.h"
#include "files.h"
#include "stand_ins.h"

enum { ADDED_PATTERNS = 2, MOST_PATTERNS = 10, MOST_TOKENS = 1 << 21 };

// The pre-tokenizer Digits knows the numbers of Unicode 17 too.
#define DIGIT "[\\p{N}\\x{11de0}-\\x{11de9}\\x{16ff4}-\\x{16ff6}]"

// GPT-2's words, which the pre-tokenizer ByteLevel stands for.
static const char WORDS[] =
    "'s|'t|'re|'ve|'m|'ll|'d| ?\\p{L}+| ?\\p{N}+| ?[^\\s\\p{L}\\p{N}]+|\\s+(?!\\S)|\\s+";

typedef struct {
    char *bytes;
    size_t count;
} Bytes;

struct Tokenizer {
    Bpe bpe;
    json_t *added; // from an added token's text to its entry in the file
    pcre2_code *patterns[MOST_PATTERNS];
    int pattern_count;
    Bytes *of_token;
    size_t token_count;
};

static void add_pattern(const char *path, Tokenizer *tokenizer, const char *pattern) {
    int error;
    PCRE2_SIZE offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
                                     PCRE2_UTF | PCRE2_UCP, &error, &offset, NULL);
    if (!code || tokenizer->pattern_count == MOST_PATTERNS)
        refuse_file(path, "the pattern %.100s is not implemented", pattern);
    tokenizer->patterns[tokenizer->pattern_count++] = code;
}

static int longest_first(const void *left, const void *right) {
    return (int)strlen(*(const char *const *)right) - (int)strlen(*(const char *const *)left);
}

// `tokenizers` looks for the tokens that are not `normalized` first, and prefers a longer one.
static void add_added_pattern(const char *path, Tokenizer *tokenizer, bool is_normalized) {
    const char **texts = resize_array(NULL, json_object_size(tokenizer->added), sizeof *texts);
    size_t count = 0, bytes;
    const char *text;
    json_t *entry;
    json_object_foreach(tokenizer->added, text, entry) {
        if (is_unset(entry, "normalized") != is_normalized) texts[count++] = text;
    }
    qsort(texts, count, sizeof *texts, longest_first);

    char *pattern = NULL;
    FILE *file = open_memstream(&pattern, &bytes);
    fputs("(*FAIL)", file);
    for (size_t i = 0; i < count; i++) {
        fputc('|', file);
        for (text = texts[i]; *text; text++)
            fprintf(file, "%s%c", strchr("\\^$.[|()?*+{", *text) ? "\\" : "", *text);
    }
    fclose(file);
    add_pattern(path, tokenizer, pattern);
    free(pattern);
    free(texts);
}

// Returns whether the last step is ByteLevel. No step may follow that one.
static bool add_pre_tokenizer(const char *path, Tokenizer *tokenizer, const json_t *step) {
    const char *type = string_in(step, "type");
    const char *regex = string_in(json_object_get(step, "pattern"), "Regex");
    const json_t *steps = json_object_get(step, "pretokenizers");
    bool is_done = strcmp(type, "ByteLevel") == 0;
    if (is_done) {
        require_setting(path, step, "add_prefix_space", "false");
        if (!json_is_false(json_object_get(step, "use_regex"))) add_pattern(path, tokenizer, WORDS);
    } else if (strcmp(type, "Digits") == 0) {
        add_pattern(path, tokenizer, is_unset(step, "individual_digits") ? DIGIT "+" : DIGIT);
    } else if (strcmp(type, "Split") == 0 && *regex) {
        require_setting(path, step, "behavior", "\"Isolated\"");
        require_setting(path, step, "invert", "false");
        add_pattern(path, tokenizer, regex);
    } else if (strcmp(type, "Sequence") == 0) {
        for (size_t i = 0; i < json_array_size(steps); i++) {
            if (is_done) refuse_setting(path, "pre_tokenizer", step);
            is_done = add_pre_tokenizer(path, tokenizer, json_array_get(steps, i));
        }
    } else {
        refuse_setting(path, "pre_tokenizer", step);
    }
    return is_done;
}

static Bytes *new_token(const char *path, Tokenizer *tokenizer, const char *text,
                        const json_t *id) {
    size_t number = (size_t)json_integer_value(id);
    if (!json_is_integer(id) || number >= MOST_TOKENS || !*text)
        refuse_file(path, "the token \"%.100s\" is empty, or has a bad id", text);
    if (number >= tokenizer->token_count) {
        tokenizer->of_token = resize_array(tokenizer->of_token, 2 * number + 1, sizeof(Bytes));
        while (tokenizer->token_count < 2 * number + 1)
            tokenizer->of_token[tokenizer->token_count++] = (Bytes){0};
    }
    Bytes *token = &tokenizer->of_token[number];
    token->count = strlen(text);
    token->bytes = memcpy(resize_array(token->bytes, token->count, 1), text, token->count);
    return token;
}

static void read_tokens(const char *path, Tokenizer *tokenizer, const json_t *added) {
    const char *text;
    json_t *id;
    json_object_foreach(tokenizer->bpe.vocabulary, text, id) {
        Bytes *token = new_token(path, tokenizer, text, id);
        token->count = unspell(text, token->bytes);
    }
    for (size_t i = 0; i < json_array_size(added); i++) {
        json_t *entry = json_array_get(added, i);
        require_setting(path, entry, "single_word", "false");
        require_setting(path, entry, "lstrip", "false");
        require_setting(path, entry, "rstrip", "false");
        new_token(path, tokenizer, string_in(entry, "content"), json_object_get(entry, "id"));
        json_object_set(tokenizer->added, string_in(entry, "content"), entry);
    }
}

// A post_processor only adds tokens around a text, which neither a chat nor --raw asks for.
const Tokenizer *read_tokenizer(const char *folder) {
    char *path = path_in(folder, "tokenizer.json");
    json_t *file = read_object(path);
    require_setting(path, file, "normalizer", "{\"type\": \"Sequence\", \"normalizers\": []}");
    require_setting(path, file, "truncation", "null");
    require_setting(path, file, "padding", "null");
    const json_t *decoder = json_object_get(file, "decoder");
    if (!is_unset(file, "decoder") && strcmp(string_in(decoder, "type"), "ByteLevel") != 0)
        refuse_setting(path, "decoder", decoder);

    Tokenizer *tokenizer = resize_array(NULL, 1, sizeof *tokenizer);
    *tokenizer =
        (Tokenizer){.bpe = read_bpe(path, json_object_get(file, "model")), .added = json_object()};
    read_tokens(path, tokenizer, json_object_get(file, "added_tokens"));
    add_added_pattern(path, tokenizer, false);
    add_added_pattern(path, tokenizer, true);
    const json_t *steps = json_object_get(file, "pre_tokenizer");
    if (!add_pre_tokenizer(path, tokenizer, steps)) refuse_setting(path, "pre_tokenizer", steps);
    json_decref(file);
    free(path);
    return tokenizer;
}

void append_token(Tokens *tokens, int id) {
    if ((tokens->count & (tokens->count - 1)) == 0) // it doubles at each power of two
        tokens->ids = resize_array(tokens->ids, 2 * (size_t)tokens->count, sizeof(int));
    tokens->ids[tokens->count++] = id;
}

int find_added_token(const Tokenizer *tokenizer, const char *text) {
    const json_t *id = json_object_get(json_object_get(tokenizer->added, text), "id");
    return id ? (int)json_integer_value(id) : -1;
}

const char *decode_token(const Tokenizer *tokenizer, int id, size_t *count) {
    Bytes token = (size_t)id < tokenizer->token_count ? tokenizer->of_token[id] : (Bytes){0};
    *count = token.count;
    return token.bytes;
}

typedef struct {
    const Tokenizer *tokenizer;
    const char *text;
    char *for_words; // the text that the patterns for words see
    SpecialText special;
    pcre2_match_data *match;
    Tokens *tokens;
} Encoding;

// Encodes the bytes from `first` to `end`, which the patterns before `level` have cut out.
static void encode_part(const Encoding *e, int level, size_t first, size_t end) {
    if (first == end) return;
    if (level == e->tokenizer->pattern_count) {
        encode_word(&e->tokenizer->bpe, e->text + first, end - first, e->tokens);
        return;
    }
    const char *subject = (level < ADDED_PATTERNS ? e->text : e->for_words) + first;
    size_t done = first;
    for (size_t stop = first;;) {
        int found = pcre2_match(e->tokenizer->patterns[level], (PCRE2_SPTR)subject, end - first,
                                stop - first, PCRE2_NO_UTF_CHECK | PCRE2_NOTEMPTY, e->match, NULL);
        if (found == PCRE2_ERROR_NOMATCH) break;
        if (found < 0) exit_with_error(EXIT_FAILURE, "the tokenizer's pattern is too slow");
        size_t start = first + pcre2_get_ovector_pointer(e->match)[0];
        stop = first + pcre2_get_ovector_pointer(e->match)[1];

        char *added = level < ADDED_PATTERNS ? strndup(e->text + start, stop - start) : NULL;
        const json_t *entry = added ? json_object_get(e->tokenizer->added, added) : NULL;
        free(added);
        if (e->special == AS_PLAIN_TEXT && !is_unset(entry, "special")) continue;
        encode_part(e, level + 1, done, start);
        if (entry)
            append_token(e->tokens, (int)json_integer_value(json_object_get(entry, "id")));
        else
            encode_part(e, level + 1, start, stop);
        done = stop;
    }
    encode_part(e, level + 1, done, end);
}

bool encode_text(const Tokenizer *tokenizer, const char *text, size_t bytes, SpecialText special,
                 Tokens *tokens) {
    pcre2_match_data *match = pcre2_match_data_create(1, NULL);
    int found = pcre2_match(tokenizer->patterns[0], (PCRE2_SPTR)text, bytes, 0, 0, match, NULL);
    bool is_utf8 = found >= PCRE2_ERROR_NOMATCH;
    if (is_utf8) {
        Encoding e = {tokenizer, text, with_stand_ins(text, bytes), special, match, tokens};
        encode_part(&e, 0, 0, bytes);
        free(e.for_words);
    }
    pcre2_match_data_free(match);
    return is_utf8;
}
