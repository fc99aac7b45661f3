/*
 * Preprocessed C++ as an array of tokens that can be edited. The text between tokens is kept,
 * line markers included, so the host compiler's messages still point to the user's lines.
 *
 * A token is passed by its index, usually named `at`. A range excludes its `end`.
 */
#ifndef CUSIMCC_TOKENS_H
#define CUSIMCC_TOKENS_H

#include <string.h>

#include "names.h"

/** The index of no token. Like any index past the end, it reads as an empty token. */
#define NONE ((size_t)-1 / 2)

/** Each punctuation character is a token of its own. Only `::` and `->` have two. */
typedef enum { NO_TOKEN, WORD, NUMBER, QUOTED, PUNCTUATION } TokenKind;

typedef struct {
    TokenKind kind;
    const char *text, *file; /**< Both are interned. */
    const char *start, *end; /**< In the source's text. */
    size_t partner;          /**< The matching bracket, or NONE. */
    int line;
    bool in_system_header;             /**< Also true for a token from a system header's macro. */
    bool in_device_code, in_host_code; /**< A __host__ __device__ function's body has both. */
    bool starts_launch;
    char *replacement, *after;
} Token;

typedef struct {
    Text text;
    Token *tokens;
    size_t count;
    HashTable type_names;    /**< Every name that is declared as a type, in any scope. */
    HashTable alias_names;   /**< The user's typedefs, aliases and template type parameters. */
    bool reads_kernel_nodes; /**< It can learn a kernel's address from a captured launch. */
    bool is_lockstep;        /**< Its device code may depend on which lanes run together. */
    bool shares_by_runtime;  /**< The runtime must know where its __shared__ variables are. */
    char *error;             /**< The complete message of the first error. */
    bool lacks_feature;      /**< That error is about something that the simulator lacks. */
} Source;

#define UNSUPPORTED_FORMAT                                                                         \
    "unsupported: the simulator does not have %s (`%s`).\n"                                        \
    "  This needs a real GPU. docs/simulator.md lists what is simulated."

/** `text` must outlive the result. The sets of names are left to read_source(). */
Source tokenize(Text text);
void free_source(Source *source);

const Token *token_at(const Source *source, size_t at);
const char *text_at(const Source *source, size_t at);
bool is_word(const Source *source, size_t at);

/** Whether the token is one of `choices`, which are separated by spaces. */
static inline bool is(const Source *source, size_t at, const char *choices) {
    const char *text = text_at(source, at);
    // Every pass asks this of every token of the headers. Most calls name a single choice.
    if (__builtin_constant_p(!strchr(choices, ' ')) && !strchr(choices, ' ') && *text != *choices)
        return false;
    return is_one_of(text, choices);
}

/** Whether no space follows the token, so that it may form an operator such as `<=`. */
bool touches_next(const Source *source, size_t at);

/** The next token. For an opening bracket, the token after its partner. */
size_t skip(const Source *source, size_t at);

/** The tokens of a range as they were written, on one line. */
char *spelling(const Source *source, size_t first, size_t end);

PRINTF_LIKE(3) void replace(Source *source, size_t at, const char *pattern, ...);
PRINTF_LIKE(3) void add_after(Source *source, size_t at, const char *pattern, ...);
void erase(Source *source, size_t first, size_t end);

/** The text of a range, or of the whole source, with the edits applied. */
Text edited_range(const Source *source, size_t first, size_t end);
Text edited_text(const Source *source);

/** These record an error at the token's line, unless the source already has one. */
void set_error(Source *source, size_t at, const char *message);
void set_unsupported(Source *source, size_t at, const char *feature, const char *name);

#endif
