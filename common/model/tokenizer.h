/**
 * @file
 * Turning text into tokens and back, by a byte-level BPE in Hugging Face's `tokenizer.json`.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/** A list of tokens that can grow. It starts as all 0. Release `ids` with `free`. */
typedef struct {
    int *ids;  /**< The tokens' numbers. */
    int count; /**< How many there are. */
} Tokens;

/** What was read from `tokenizer.json`. */
typedef struct Tokenizer Tokenizer;

/** How text such as `<|im_end|>` is encoded. */
typedef enum { AS_SPECIAL_TOKENS, AS_PLAIN_TEXT } SpecialText;

#ifdef __cplusplus
extern "C" {
#endif

/** Reads `tokenizer.json` in `folder`, or exits. */
const Tokenizer *read_tokenizer(const char *folder);

/** Appends one token. */
void append_token(Tokens *tokens, int id);

/** Appends the tokens of a text. Returns false, and appends none, if it is not UTF-8. */
bool encode_text(const Tokenizer *tokenizer, const char *text, size_t bytes, SpecialText special,
                 Tokens *tokens);

/** Returns the number of a token such as `<|im_end|>`, or -1. */
int find_added_token(const Tokenizer *tokenizer, const char *text);

/** Returns the bytes of a token, which may be part of a character, and sets their `count`. */
const char *decode_token(const Tokenizer *tokenizer, int id, size_t *count);

#ifdef __cplusplus
}
#endif
