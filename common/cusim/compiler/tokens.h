/*
 * Preprocessed C++ as tokens that can be edited. Everything between tokens is kept as it is, line
 * markers included, so the compiler's messages still point to the user's lines.
 */
#ifndef CUSIMCC_TOKENS_H
#define CUSIMCC_TOKENS_H

#include "text.h"

/** No token. Reading it, or any other past the end, gives an empty one. */
#define NONE ((size_t)-1 / 2)

/** Punctuation is one character a token, apart from `::` and `->`. */
typedef enum { NOTHING, WORD, NUMBER, QUOTED, PUNCTUATION } TokenKind;

typedef struct {
    TokenKind kind;
    const char *text;
    size_t length;
    size_t partner;   /**< Of a bracket: the one that matches it, or NONE. */
    const char *file; /**< As in the line marker, between its quotes. */
    int file_length, line;
    bool in_system_header;
    bool in_device_code, in_host_code; /**< Both, in the body of a __host__ __device__ function. */
    bool starts_launch;
    char *replacement, *after;
} Token;

typedef struct {
    const char *text;
    size_t length;
    Token *tokens;
    size_t count;
    bool reads_kernel_nodes; /**< Then any launch may give away its kernel's address. */
    bool is_lockstep;        /**< See needs_lockstep(). */
    char *error;             /**< The first, as a whole message. */
} Source;

/** `text` must outlive the result. */
Source tokenize(const char *text, size_t length);
void free_source(Source *source);

const Token *token_at(const Source *source, size_t at);

/** Whether the token is one of `choices`, which are separated by spaces. */
bool is(const Source *source, size_t at, const char *choices);

/** The token after this one or, for an opening bracket, after its partner. */
size_t skip(const Source *source, size_t at);

/** The tokens from `first` up to `end` as they were written, on one line. From malloc. */
char *spelling(const Source *source, size_t first, size_t end);

/** These take over a string from malloc. */
void replace(Source *source, size_t at, char *text);
void add_after(Source *source, size_t at, char *text);

void erase(Source *source, size_t first, size_t end);
void set_error(Source *source, size_t at, const char *message);

/** The text with its edits. */
Text edited_text(const Source *source);

#endif
