/*
 * Byte-pair encoding. A word starts as a token for each byte. Then the two neighbours that come
 * first in the list of merges are joined, until no two are in that list.
 */
#pragma once

#include <jansson.h>

#include "tokenizer.h"

typedef struct {
    json_t *vocabulary; /**< From a token's spelling to its number. */
    int of_byte[256];   /**< The token of each byte, or -1. */
    struct Merge *merges;
    size_t merge_count;
    bool prefers_whole_words; /**< A word that is in the vocabulary is then not merged. */
} Bpe;

/** Reads the "model" of the tokenizer in `path`, or exits. */
Bpe read_bpe(const char *path, json_t *model);

void encode_word(const Bpe *bpe, const char *text, size_t bytes, Tokens *tokens);

/** Turns a spelling in the vocabulary back into bytes, which are no more. Returns their count. */
size_t unspell(const char *spelling, char *bytes);
