/*
 * Walks the statements of device code. The profiler must know which iteration of which loops a
 * thread is in, so `for (...) BODY` becomes `{ for (...) { begin_round; BODY } leave_loop; }`.
 */
#include <string.h>

#include "rewrite.h"

#define IF_PROFILING " if (cusim_is_profiling) { "

enum { MAX_NESTING = 200 };

typedef struct {
    Source *source;
    unsigned loops, nesting;
    bool *has_break; // of the loop that a `break` here would leave, or NULL
} Walk;

static size_t walk_statement(Walk walk, size_t at);

static bool has_unroll_1(const Source *source, size_t keyword) {
    const char *gap = token_at(source, keyword - 1)->end;
    return memmem(gap, (size_t)(token_at(source, keyword)->start - gap), "unroll 1\n", 9) != NULL;
}

// nvcc fully unrolls `for (k = FIRST; k < END; ...)` if FIRST and END are constants.
static const char *test_for_fixed_bounds(const Source *source, size_t keyword) {
    size_t close = token_at(source, keyword + 1)->partner;
    size_t first = find(source, keyword + 2, close, ";"),
           second = find(source, first + 1, close, ";");
    size_t equals = find(source, keyword + 2, first, "=");
    size_t end = first + 3 + is(source, first + 3, "=");
    if (!is(source, keyword, "for") || second == NONE || equals == NONE || end >= second ||
        has_unroll_1(source, keyword) || !is(source, first + 2, "< > !") ||
        is(source, end, "< >") || find(source, equals, second, ", { & | ?") != NONE ||
        text_at(source, equals - 1) != text_at(source, first + 1))
        return "false";
    for (size_t at = equals; at < second; at++)
        if (source->tokens[at].replacement) return "false"; // its old spelling may not compile
    return format("__builtin_constant_p(%s) & __builtin_constant_p(%s)",
                  spelling(source, equals + 1, first), spelling(source, end, second));
}

static bool is_always_true(const Source *source, size_t keyword, size_t end) {
    size_t close = is(source, keyword, "do") ? end - 2 : token_at(source, keyword + 1)->partner;
    size_t first = find(source, keyword + 2, close, ";");
    if (is(source, keyword, "for")) return is(source, first + 1, ";");
    return is(source, close - 2, "(") && is(source, close - 1, "true 1");
}

// loop = ("for" | "while") "(" ... ")" statement | "do" statement "while" "(" ... ")" ";"
static size_t walk_loop(Walk walk, size_t keyword) {
    Source *source = walk.source;
    bool is_do = is(source, keyword, "do");
    size_t body = is_do ? keyword + 1 : skip(source, keyword + 1);
    if (body >= source->count) return NONE;
    const char *is_fixed = test_for_fixed_bounds(source, keyword);
    size_t semicolon = find(source, keyword + 2, body, ";");
    if (!is_do && semicolon != NONE)
        instrument_uninitialized_locals(source, keyword + 2, semicolon, true);
    bool has_break = false;
    walk.has_break = &has_break;
    walk.loops++;
    add_after(source, keyword - 1, "{"); // this comes before any #pragma unroll
    add_after(source, body - 1, "{" IF_PROFILING "cusim_begin_round(%u, %s); }", walk.loops,
              is_fixed);
    size_t end = walk_statement(walk, body);
    if (end >= source->count) return NONE;
    add_after(source, end - 1, "}");
    if (is_do) end = skip(source, end + 1) + 1;
    if (end >= source->count) return NONE;
    // With a call after an endless loop, gcc would warn that the function may lack a `return`.
    if (has_break || !is_always_true(source, keyword, end))
        add_after(source, end - 1, IF_PROFILING "cusim_leave_loop(%u); }", walk.loops);
    add_after(source, end - 1, "}");
    return end;
}

// block = "{" statement* "}"
static size_t walk_block(Walk walk, size_t open) {
    size_t close = token_at(walk.source, open)->partner;
    for (size_t at = open + 1; at < close && close != NONE;) {
        size_t end = walk_statement(walk, at);
        if (end <= close && is(walk.source, end - 1, ";"))
            instrument_uninitialized_locals(walk.source, at, end - 1, false);
        at = end;
    }
    return close + 1;
}

// An expression or a declaration. Braces in it that contain statements belong to a lambda.
static size_t walk_plain_statement(Walk walk, size_t first) {
    const Source *source = walk.source;
    size_t end = find(source, first, source->count, "; }");
    bool has_code = find(source, first, end, "struct class union enum constexpr") == NONE;
    for (size_t at = first; has_code && at < end && end != NONE; at++)
        if (is(source, at, "{") &&
            find(source, at + 1, token_at(source, at)->partner, "; for") != NONE)
            at = walk_block(walk, at) - 1;
    return end + 1;
}

// statement = block | loop | "switch" "(" ... ")" statement | attribute statement | label
//           | "if" "constexpr"? "(" ... ")" statement ("else" statement)? | ... ";"
static size_t walk_statement(Walk walk, size_t at) {
    const Source *source = walk.source;
    if (at >= source->count || ++walk.nesting > MAX_NESTING) return NONE;
    if (is(source, at, "{")) return walk_block(walk, at);
    if (is(source, at, "for while do")) return walk_loop(walk, at);
    if (is(source, at, "break") && walk.has_break) *walk.has_break = true;
    if (is(source, at, "switch")) walk.has_break = NULL;
    if (is(source, at, "switch")) return walk_statement(walk, skip(source, at + 1));
    if (is(source, at, "[") && is(source, at + 1, "["))
        return walk_statement(walk, skip(source, at));
    if (is(source, at, "case") || (is_word(source, at) && is(source, at + 1, ":")))
        return find(source, at, source->count, ":") + 1; // a label
    if (!is(source, at, "if")) return walk_plain_statement(walk, at);
    for (;; at++) { // a chain of `else if` may be long
        at = walk_statement(walk, skip(source, at + 1 + is(source, at + 1, "constexpr")));
        if (!is(source, at, "else")) return at;
        if (!is(source, at + 1, "if")) return walk_statement(walk, at + 1);
    }
}

void instrument_device_functions(Source *source) {
    for (size_t at = 0; at < source->count; at++) {
        size_t body = device_body(source, at);
        if (body == NONE) continue;
        size_t start = statement_start(source, at);
        if (has(source, start, body, "__global__")) {
            add_after(source, body,
                      IF_PROFILING "cusim_enter_kernel(__func__, __PRETTY_FUNCTION__, %d); }",
                      mentions(source, at, body, "__restrict__ __restrict"));
            instrument_aliases(source, at, body);
        }
        if (!has(source, start, body, "constexpr consteval"))
            walk_block((Walk){.source = source}, body);
        at = source->tokens[body].partner;
    }
}
