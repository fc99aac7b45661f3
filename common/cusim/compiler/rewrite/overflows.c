/*
 * Conversions and shifts in device code. include/cusim/overflow.h shows what they become.
 *
 * Tokens have no types, so only statements in which the compiler has found such an operation are
 * edited. If an edit here is wrong, the result does not compile, and the driver does without it.
 */
#include "rewrite.h"

typedef struct {
    Source *source;
    const Declarations *declarations;
    const char *on_host_too; /**< "true" or "false": the template argument H. */
} Pass;

// integer-type = ("const" | "std"? "::" | INTEGER_KEYWORD | NAME)+
// NAME is a library's typedef such as size_t, or any alias or template parameter of the user's.
static bool may_be_integer_type(const Source *source, size_t first, size_t end) {
    for (size_t at = first; at < end; at++) {
        const char *word = text_at(source, at);
        bool is_typedef = get_name(&source->type_names, word) &&
                          (ends_with(word, "_t") || is_one_of(word, "uint ulong ushort"));
        if (!is(source, at, "const std :: " INTEGER_KEYWORDS) && !is_typedef &&
            !get_name(&source->alias_names, word))
            return false;
    }
    return first < end && !is(source, end - 1, "::");
}

static bool follows_operator(const Source *source, size_t at) {
    return is(source, at - 1, "return else") ||
           (token_at(source, at - 1)->kind == PUNCTUATION && !is(source, at - 1, "] . ->"));
}

static void cast_operand(const Pass *pass, const char *type, size_t open) {
    add_after(pass->source, open, "(::cusim::Cast<%s, %s>)(", type, pass->on_host_too);
    add_after(pass->source, pass->source->tokens[open].partner - 1, ")");
}

// cast = "(" integer-type ")" operand
//      | "static_cast" "<" integer-type ">" "(" expression ")"
//      | integer-type "(" expression ")"
static void rewrite_cast(const Pass *pass, size_t open) {
    Source *source = pass->source;
    size_t close = source->tokens[open].partner, type = open - 1;
    bool has_operand =
        token_at(source, close + 1)->kind != PUNCTUATION || is(source, close + 1, "( + - * . ::");
    if (may_be_integer_type(source, open + 1, close)) {
        if (follows_operator(source, open) && has_operand)
            add_after(source, close, "(::cusim::Cast<%s, %s>)", spelling(source, open + 1, close),
                      pass->on_host_too);
    } else if (is(source, type, ">")) {
        type = template_arguments_start(source, type) + 1;
        if (is(source, type - 2, "static_cast") && may_be_integer_type(source, type, open - 1))
            cast_operand(pass, spelling(source, type, open - 1), open);
    } else if (close > open + 1 && !is(source, close + 1, "( [")) {
        if (is(source, type - 1, "::") && is(source, type - 2, "std")) type -= 2;
        if (may_be_integer_type(source, type, open) && follows_operator(source, type) &&
            !is(source, type - 1, "; } ::") && !has(source, open + 1, close, ","))
            cast_operand(pass, spelling(source, type, open), open);
    }
}

// Wraps the expression after `at`, unless it is a form that a function cannot pass through.
static void wrap_value(const Pass *pass, size_t at) {
    const Source *source = pass->source;
    if (is(source, at + 1, "{ ; ) [") || token_at(source, at + 1)->kind == QUOTED) return;
    if (is(source, at + 1, "0 __null") && is(source, at + 2, "; , )")) return;
    add_after(pass->source, at, " ::cusim::Assigned<%s>() = ", pass->on_host_too);
}

// assignment = target ("=" | "+=" | "-=" | "*=" | "/=") expression
// A declaration is left alone if its variable is a reference, or takes its type from the value.
static void rewrite_assignment(const Pass *pass, size_t at) {
    const Source *source = pass->source;
    if (is(source, at - 1, "= ! < > % & | ^ [ operator") || is(source, at + 1, "=")) return;
    if (is(source, at - 2, "&") ||
        has(source, statement_start(source, at), at, "auto using static"))
        return;
    wrap_value(pass, at);
}

// Whether each function of that name takes an integer as its parameter number `index`.
static bool takes_integer(const Pass *pass, const Declaration *function, size_t index) {
    const Source *source = pass->source;
    for (; function; function = function->next_overload) {
        size_t close = token_at(source, function->parameters)->partner;
        size_t first = function->parameters + 1;
        for (size_t i = 0; i < index; i++)
            first = argument_end(source, first, close) + 1;
        size_t end = argument_end(source, first, close);
        if (end >= NONE || has_keyword(pass->declarations, function, "template")) return false;
        if (has(source, first, end, "=")) end = find(source, first, end, "=");
        if (!is_word(source, end - 1) || !may_be_integer_type(source, first, end - 1)) return false;
    }
    return true;
}

// call = NAME "(" argument ("," argument)* ")"
static void rewrite_arguments(const Pass *pass, size_t open) {
    const Source *source = pass->source;
    const Declaration *function = look_up(pass->declarations, text_at(source, open - 1));
    if (!function || function->parameters == NONE) return;
    size_t close = source->tokens[open].partner;
    for (size_t index = 0, at = open; at < close; at = argument_end(source, at + 1, close), index++)
        if (takes_integer(pass, function, index)) wrap_value(pass, at);
}

// Whether the innermost function around `at` takes its return type from its return statements.
static bool deduces_return_type(const Source *source, size_t at) {
    for (size_t start = at; start-- > 0;) {
        size_t lambda = lambda_body(source, start);
        size_t body = lambda != NONE ? lambda : device_body(source, start);
        if (body > at || source->tokens[body].partner < at) continue;
        bool is_lambda = lambda != NONE || is(source, start - 1, "]");
        return !has(source, start, body, "->") &&
               (is_lambda || mentions(source, statement_start(source, start), body, "auto"));
    }
    return true;
}

// shift = operand ("<<" | ">>" | "<<=" | ">>=") count
// A `>>` that matches two earlier `<` is taken for the end of nested template arguments.
static void rewrite_shift(const Pass *pass, size_t at) {
    Source *source = pass->source;
    const char *sign = text_at(source, at);
    size_t inner = template_arguments_start(source, at);
    size_t outer = template_arguments_start(source, at + 1);
    if (is(source, at - 1, "operator") ||
        (*sign == '>' && is_word(source, outer - 1) && is_word(source, inner - 1) &&
         !is(source, outer + 1, "< =") && !is(source, inner + 1, "< =")))
        return;
    if (is(source, at + 2, "="))
        add_after(source, at + 2, " ::cusim::Shift<%s>() = ", pass->on_host_too);
    else
        add_after(source, at + 1, " ::cusim::Shift<%s>() %s%s ", pass->on_host_too, sign, sign);
}

static void rewrite_statement(const Pass *pass, size_t first, size_t end) {
    const Source *source = pass->source;
    for (size_t at = first; at < end; at++) {
        if (source->tokens[at].replacement) continue;
        if (is(source, at, "< >") && text_at(source, at + 1) == text_at(source, at) &&
            touches_next(source, at)) {
            rewrite_shift(pass, at++);
        } else if (is(source, at, "(") && source->tokens[at].partner != NONE) {
            rewrite_cast(pass, at);
            rewrite_arguments(pass, at);
        } else if (is(source, at, "=")) {
            rewrite_assignment(pass, at);
        } else if (is(source, at, "return") && !deduces_return_type(source, at)) {
            wrap_value(pass, at);
        }
    }
}

static bool is_on_one_of(const Token *token, const Location *lines, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (lines[i].line == token->line && ends_with(token->file, lines[i].file)) return true;
    return false;
}

void rewrite_overflows(Source *source, const Declarations *all, const Location *lines,
                       size_t count) {
    bool may_overflow = false;
    for (size_t first = 0, at = 0; at < source->count; at++) {
        const Token *token = &source->tokens[at];
        may_overflow |= token->in_device_code && is_on_one_of(token, lines, count);
        if (token->in_device_code && !is(source, at, ";")) continue;
        Pass pass = {source, all, token_at(source, first)->in_host_code ? "true" : "false"};
        if (may_overflow) rewrite_statement(&pass, first, at);
        first = at + 1;
        may_overflow = false;
    }
}
