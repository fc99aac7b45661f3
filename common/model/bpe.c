#include "bpe.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "files.h"

typedef struct Merge {
    int left, right, joined;
    uint32_t rank; // its place in the list
} Merge;

// The vocabulary spells each byte as a visible character. Bytes that are not one in Latin-1, such
// as the space, become the characters from U+0100 on.
static unsigned letter_of(unsigned char byte) {
    return byte <= ' '                  ? 256 + byte
           : byte >= 127 && byte <= 160 ? 162 + byte
           : byte == 173                ? 323
                                        : byte;
}

static unsigned char byte_of(unsigned letter) {
    return letter < 256          ? letter
           : letter <= 256 + ' ' ? letter - 256
           : letter == 323       ? 173
                                 : letter - 162;
}

static int find_bytes(const Bpe *bpe, const char *bytes, size_t count) {
    char *spelling = resize_array(NULL, 2 * count + 1, 1), *end = spelling;
    for (size_t i = 0; i < count; i++) {
        unsigned letter = letter_of(bytes[i]);
        if (letter >= 128) *end++ = (char)(0xc0 | letter >> 6);
        *end++ = (char)(letter < 128 ? letter : 0x80 | letter % 64);
    }
    *end = '\0';
    const json_t *id = json_object_get(bpe->vocabulary, spelling);
    free(spelling);
    return id ? (int)json_integer_value(id) : -1;
}

size_t unspell(const char *spelling, char *bytes) {
    size_t count = 0;
    for (const unsigned char *c = (const unsigned char *)spelling; *c; c++) {
        bool is_pair = *c >= 0xc2 && *c <= 0xc5;
        bytes[count++] = (char)(is_pair ? byte_of(c[0] % 32 << 6 | c[1] % 64) : *c);
        c += is_pair;
    }
    return count;
}

static int compare_merges(const void *left, const void *right) {
    const Merge *x = left, *y = right;
    return x->left != y->left ? x->left - y->left : x->right - y->right;
}

// A merge is "a b" in older files, and ["a", "b"] in newer ones.
static Merge read_merge(const char *path, const Bpe *bpe, json_t *entry, size_t rank) {
    const char *left = json_string_value(entry), *right = left ? strchr(left, ' ') : NULL;
    if (!right && json_unpack(entry, "[ss!]", &left, &right) != 0)
        refuse_file(path, "merge %zu is not a pair of tokens", rank);
    size_t left_bytes = json_is_string(entry) ? (size_t)(right++ - left) : strlen(left);

    char *spelling = resize_array(NULL, left_bytes + strlen(right) + 1, 1);
    *(char *)mempcpy(spelling, left, left_bytes) = '\0';
    const json_t *first = json_object_get(bpe->vocabulary, spelling);
    memcpy(spelling + left_bytes, right, strlen(right) + 1);
    const json_t *joined = json_object_get(bpe->vocabulary, spelling);
    const json_t *second = json_object_get(bpe->vocabulary, right);
    free(spelling);
    if (!first || !second || !joined)
        refuse_file(path, "merge %zu has a token that is not in the vocab", rank);
    return (Merge){(int)json_integer_value(first), (int)json_integer_value(second),
                   (int)json_integer_value(joined), (uint32_t)rank};
}

Bpe read_bpe(const char *path, json_t *model) {
    require_setting(path, model, "type", "\"BPE\"");
    require_setting(path, model, "byte_fallback", "false");
    require_setting(path, model, "dropout", "0.0");
    require_setting(path, model, "continuing_subword_prefix", "\"\"");
    require_setting(path, model, "end_of_word_suffix", "\"\"");
    json_t *merges = json_object_get(model, "merges");
    Bpe bpe = {.vocabulary = json_incref(json_object_get(model, "vocab")),
               .merge_count = json_array_size(merges),
               .prefers_whole_words = !is_unset(model, "ignore_merges")};
    if (!json_is_object(bpe.vocabulary) || !json_is_array(merges))
        refuse_file(path, "its model has no vocab, or no merges");

    for (int byte = 0; byte < 256; byte++) {
        bpe.of_byte[byte] = find_bytes(&bpe, &(char){(char)byte}, 1);
        if (bpe.of_byte[byte] < 0) require_setting(path, model, "unk_token", "null");
    }
    bpe.merges = resize_array(NULL, bpe.merge_count, sizeof(Merge));
    for (size_t i = 0; i < bpe.merge_count; i++)
        bpe.merges[i] = read_merge(path, &bpe, json_array_get(merges, i), i);
    qsort(bpe.merges, bpe.merge_count, sizeof(Merge), compare_merges);
    return bpe;
}

/** A word while it is merged: a linked list of tokens, and a tournament that finds the next merge.
 */
typedef struct {
    int count;
    struct Part {
        int id, previous, next, joined;
    } * parts;
    uint64_t *tree; /**< Leaf `count + i` has the rank of part i's merge, and then i. */
} Word;

static const uint64_t NO_MERGE = UINT64_MAX;

static void rank_part(const Bpe *bpe, Word *word, int i) {
    struct Part *part = &word->parts[i];
    const Merge *merge = NULL;
    if (part->next < word->count)
        merge = bsearch(&(Merge){.left = part->id, .right = word->parts[part->next].id},
                        bpe->merges, bpe->merge_count, sizeof(Merge), compare_merges);
    if (merge) part->joined = merge->joined;
    size_t node = (size_t)word->count + i;
    word->tree[node] = merge ? (uint64_t)merge->rank << 32 | (uint32_t)i : NO_MERGE;
    for (; node > 1; node /= 2)
        word->tree[node / 2] =
            word->tree[node] < word->tree[node ^ 1] ? word->tree[node] : word->tree[node ^ 1];
}

static void merge_part(const Bpe *bpe, Word *word, int i) {
    struct Part *part = &word->parts[i];
    int gone = part->next;
    part->id = part->joined;
    part->next = word->parts[gone].next;
    if (part->next < word->count) word->parts[part->next].previous = i;
    word->parts[gone].next = word->count;
    rank_part(bpe, word, gone);
    rank_part(bpe, word, i);
    if (i > 0) rank_part(bpe, word, part->previous);
}

void encode_word(const Bpe *bpe, const char *text, size_t bytes, Tokens *tokens) {
    int whole = bpe->prefers_whole_words ? find_bytes(bpe, text, bytes) : -1;
    if (whole >= 0) {
        append_token(tokens, whole);
        return;
    }
    Word word = {0, resize_array(NULL, bytes, sizeof *word.parts),
                 resize_array(NULL, 2 * bytes, sizeof *word.tree)};
    memset(word.tree, 0xff, 2 * bytes * sizeof *word.tree);
    for (size_t i = 0; i < bytes; i++) { // as in `tokenizers`, a byte with no token is left out
        int id = bpe->of_byte[(unsigned char)text[i]];
        word.parts[word.count] = (struct Part){id, word.count - 1, word.count + 1, 0};
        word.count += id >= 0;
    }
    for (int i = 0; i < word.count; i++)
        rank_part(bpe, &word, i);
    while (word.count > 0 && word.tree[1] != NO_MERGE)
        merge_part(bpe, &word, (int)(uint32_t)word.tree[1]);
    for (int i = 0; i < word.count; i = word.parts[i].next)
        append_token(tokens, word.parts[i].id);
    free(word.parts);
    free(word.tree);
}
