#include "tokens.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *end_of_line(const char *at, const char *end) {
    const char *newline = memchr(at, '\n', (size_t)(end - at));
    return newline ? newline : end;
}

static const char *end_of_quoted(const char *start, const char *end) {
    const char *at = start + 1;
    while (at < end && *at != *start && *at != '\n')
        at += *at == '\\' && at + 1 < end ? 2 : 1;
    return at < end && *at == *start ? at + 1 : at;
}

// raw-string = R"tag( characters )tag"
static const char *end_of_raw_string(const char *quote, const char *end) {
    const char *open = memchr(quote, '(', (size_t)(end - quote));
    if (!open || open - quote > 17) return end_of_quoted(quote, end);
    char closing[20] = ")";
    size_t tag_length = (size_t)(open - quote - 1);
    memcpy(closing + 1, quote + 1, tag_length);
    closing[tag_length + 1] = '"';
    const char *found = memmem(open, (size_t)(end - open), closing, tag_length + 2);
    return found ? found + tag_length + 2 : end;
}

// token = word | number | quoted | raw-string | "::" | "->" | any other character
static const char *end_of_token(const char *start, const char *end, TokenKind *kind) {
    const char *at = start + 1;
    *kind = isdigit((unsigned char)*start)    ? NUMBER
            : is_word_character(*start)       ? WORD
            : *start == '"' || *start == '\'' ? QUOTED
                                              : PUNCTUATION;
    if (*kind == QUOTED) return end_of_quoted(start, end);
    if (*kind == PUNCTUATION)
        return at + (at < end && ((*start == ':' && *at == ':') || (*start == '-' && *at == '>')));
    while (at < end && (is_word_character(*at) || (*kind == NUMBER && (*at == '.' || *at == '\''))))
        at++;
    if (*kind != WORD || at == end || *at != '"' || at[-1] != 'R' || at - start > 3) return at;
    *kind = QUOTED;
    return end_of_raw_string(at, end);
}

// line-marker = "#" line quoted-file flag*      The flag 3 marks a system header.
static void read_line_marker(const char *at, const char *end, Token *next) {
    if (end - at < 3 || !isdigit((unsigned char)at[2])) return;
    int line = 0;
    for (at += 2; at < end && isdigit((unsigned char)*at); at++)
        if (line < 100000000) line = 10 * line + (*at - '0');
    next->line = line - 1; // the marker's own newline will add one
    if (end - at < 3 || at[1] != '"') return;
    const char *file = at + 2, *flags = end_of_quoted(at + 1, end);
    next->file = intern(file, flags > file ? (size_t)(flags - file - 1) : 0);
    next->in_system_header = memchr(flags, '3', (size_t)(end - flags)) != NULL;
}

static void match_brackets(Source *source) {
    size_t *open = allocate_zeroed(source->count + 1, sizeof *open), depth = 0;
    for (size_t at = 0; at < source->count; at++) {
        if (is(source, at, "( [ {")) open[depth++] = at;
        if (depth == 0 || !is(source, at, ") ] }")) continue;
        source->tokens[at].partner = open[--depth];
        source->tokens[open[depth]].partner = at;
    }
    free(open);
}

Source tokenize(Text text) {
    Source source = {.text = text};
    Token next = {.partner = NONE, .file = "", .line = 1};
    for (const char *at = text.bytes, *end = at + text.length; at < end;) {
        const char *start = at;
        if (*at == '#' && (at == text.bytes || at[-1] == '\n')) {
            at = end_of_line(at, end);
            read_line_marker(start, at, &next);
        } else if (isspace((unsigned char)*at)) {
            at++;
        } else {
            next.start = start;
            next.end = at = end_of_token(at, end, &next.kind);
            next.text = intern(start, (size_t)(at - start));
            APPEND(source.tokens, source.count, next);
        }
        for (; start < at; start++)
            next.line += *start == '\n';
    }
    match_brackets(&source);
    return source;
}

void free_source(Source *source) {
    free(source->tokens);
    hash_table_clear(&source->type_names);
    hash_table_clear(&source->alias_names);
    *source = (Source){0};
}

const Token *token_at(const Source *source, size_t at) {
    static const Token empty = {.kind = NO_TOKEN, .text = "", .file = "", .partner = NONE};
    return at < source->count ? &source->tokens[at] : &empty;
}

const char *text_at(const Source *source, size_t at) {
    return token_at(source, at)->text;
}

bool is_word(const Source *source, size_t at) {
    return token_at(source, at)->kind == WORD;
}

bool touches_next(const Source *source, size_t at) {
    return token_at(source, at)->end == token_at(source, at + 1)->start;
}

size_t skip(const Source *source, size_t at) {
    return (is(source, at, "( [ {") ? token_at(source, at)->partner : at) + 1;
}

char *spelling(const Source *source, size_t first, size_t end) {
    Text text = {0};
    append_bytes(&text, "", 0);
    for (size_t at = first; at < end && at < source->count; at++) {
        const Token *token = &source->tokens[at];
        append_text(&text, at > first && token[-1].end != token->start ? " %s" : "%s", token->text);
    }
    return text.bytes;
}

void replace(Source *source, size_t at, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    if (vasprintf(&source->tokens[at].replacement, pattern, arguments) < 0) out_of_memory();
    va_end(arguments);
}

void add_after(Source *source, size_t at, const char *pattern, ...) {
    char *earlier = source->tokens[at].after, *added = NULL;
    va_list arguments;
    va_start(arguments, pattern);
    if (vasprintf(&added, pattern, arguments) < 0) out_of_memory();
    va_end(arguments);
    source->tokens[at].after = earlier ? format("%s%s", earlier, added) : added;
    free(earlier);
}

// Spaces replace the tokens, so that the rest of the line keeps its columns.
void erase(Source *source, size_t first, size_t end) {
    for (size_t at = first; at < end && at < source->count; at++)
        replace(source, at, "%*s", (int)(source->tokens[at].end - source->tokens[at].start), "");
}

static Text apply_edits(const Source *source, size_t first, size_t end, const char *from,
                        const char *to) {
    Text text = {0};
    for (size_t at = first; at < end; at++) {
        const Token *token = &source->tokens[at];
        if (!token->replacement && !token->after) continue;
        append_bytes(&text, from, (size_t)(token->start - from));
        append_text(&text, "%s%s", token->replacement ? token->replacement : token->text,
                    token->after ? token->after : "");
        from = token->end;
    }
    append_bytes(&text, from, (size_t)(to - from));
    return text;
}

Text edited_range(const Source *source, size_t first, size_t end) {
    return apply_edits(source, first, end, source->tokens[first].start,
                       source->tokens[end - 1].end);
}

Text edited_text(const Source *source) {
    return apply_edits(source, 0, source->count, source->text.bytes,
                       source->text.bytes + source->text.length);
}

void set_error(Source *source, size_t at, const char *message) {
    const Token *token = token_at(source, at);
    if (!source->error)
        source->error = format("%s:%d: error: %s\n", token->file, token->line, message);
}

void set_unsupported(Source *source, size_t at, const char *feature, const char *name) {
    source->lacks_feature |= !source->error;
    set_error(source, at, format(UNSUPPORTED_FORMAT, feature, name));
}
