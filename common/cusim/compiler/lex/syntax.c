#include "syntax.h"

#define TYPE_KEYWORDS                                                                              \
    INTEGER_KEYWORDS " void bool float double auto decltype wchar_t char16_t char32_t __int128"

static void add_type_name(Source *source, size_t at, bool is_alias) {
    const Token *name = token_at(source, at);
    if (name->kind != WORD) return;
    put_name(&source->type_names, name->text, name);
    if (is_alias && !name->in_system_header) put_name(&source->alias_names, name->text, name);
}

// type-name = ("struct" | "class" | "union" | "enum") attribute* NAME
//           | ("typename" | "class") "..."? NAME ("," | ">" | "=")
//           | "using" NAME "="
//           | "typedef" ... NAME ... ";"
static void add_type_names(Source *source, size_t at) {
    size_t name = at + 1;
    if (is(source, at, "typedef")) {
        size_t end = find(source, at, NONE, ";");
        for (name = declared_name(source, at, end); name != NONE && end != NONE;
             name = next_declared_name(source, name, end))
            add_type_name(source, name, true);
        return;
    }
    while (is(source, name, ". class struct alignas __attribute__ ["))
        name = skip(source, name + is(source, name, "alignas __attribute__"));
    bool is_alias = is(source, name + 1, ", > =");
    if (is_alias || !is(source, at, "using typename")) add_type_name(source, name, is_alias);
}

Source read_source(Text text) {
    Source source = tokenize(text);
    for (size_t at = 0; at < source.count; at++)
        if (is(&source, at, "struct class union enum typename using typedef"))
            add_type_names(&source, at);
    return source;
}

size_t find(const Source *source, size_t first, size_t end, const char *choices) {
    for (size_t at = first; at < end && at < source->count; at = skip(source, at))
        if (is(source, at, choices)) return at;
    return NONE;
}

bool has(const Source *source, size_t first, size_t end, const char *choices) {
    return find(source, first, end, choices) != NONE;
}

bool mentions(const Source *source, size_t first, size_t end, const char *choices) {
    for (size_t at = first; at < end && at < source->count; at++)
        if (is(source, at, choices)) return true;
    return false;
}

size_t statement_start(const Source *source, size_t at) {
    while (at > 0 && !is(source, at - 1, "; { } : (")) {
        size_t partner = token_at(source, at - 1)->partner;
        at = partner < at ? partner : at - 1;
    }
    return at;
}

// template-arguments = "<" ... ">"
static size_t skip_template_arguments(const Source *source, size_t at) {
    for (int depth = 0; at < source->count && !is(source, at, "; { } )"); at = skip(source, at)) {
        depth += is(source, at, "<") - is(source, at, ">");
        if (depth == 0) return at + 1;
    }
    return NONE;
}

size_t template_arguments_start(const Source *source, size_t at) {
    for (int depth = 0; at < source->count && !is(source, at, "; { } ("); at--) {
        if (is(source, at, ") ]")) at = token_at(source, at)->partner;
        depth += is(source, at, ">") - is(source, at, "<");
        if (depth == 0) return at;
    }
    return NONE;
}

// specifier = attribute "(" ... ")"
//           | template-arguments
//           | ("struct" | "union" | "class" | "enum") NAME? "{" ... "}"
//           | any other token
size_t skip_specifier(const Source *source, size_t at) {
    if (is(source, at, "__attribute__ alignas decltype __typeof__ typeof __launch_bounds__"))
        return skip(source, at + 1);
    if (is(source, at, "<")) return skip_template_arguments(source, at);
    size_t body = at + 1 + is_word(source, at + 1);
    bool has_body = is(source, at, "struct union class enum") && is(source, body, "{");
    return skip(source, has_body ? body : at);
}

// Without knowing the templates, `a < b, c > d` could be one argument or two.
size_t argument_end(const Source *source, size_t at, size_t end) {
    for (; at < end && at < source->count && !is(source, at, ","); at = skip(source, at)) {
        size_t after = is(source, at, "<") ? skip_template_arguments(source, at) : NONE;
        if (after <= end && has(source, at, after, ",")) return NONE;
    }
    return at <= end ? at : NONE;
}

static bool is_type_name(const Source *source, size_t at) {
    return is(source, at, TYPE_KEYWORDS) || get_name(&source->type_names, text_at(source, at));
}

// initializer = "(" expression ")" (";" | ",")
// It is a parameter list if it is empty, or starts with a type that is not part of a cast.
bool starts_initializer(const Source *source, size_t open) {
    size_t at = open + 1;
    if (!is(source, skip(source, open), "; ,") || is(source, at, ") [ .")) return false;
    while (is(source, at, "::") || is(source, at + 1, "::"))
        at++;
    if (!is_word(source, at) || is(source, at, "sizeof new")) return true;
    if (is_word(source, at + 1) || is(source, at, "decltype __attribute__ const")) return false;
    if (is(source, at + 1, "<") && !is(source, at + 2, "<"))
        return is(source, skip_specifier(source, at + 1), "( {") && !is_type_name(source, at);
    if (!is_type_name(source, at) || is(source, at + 1, "{")) return true;
    return is(source, at + 1, "(") && !is(source, at + 2, "* & )") && !is_type_name(source, at + 2);
}

// function = "]" "__host__"? keyword                       a lambda
//          | specifier* "operator"
//          | specifier* "(" "*" NAME "(" ...               it returns a pointer to a function
//          | specifier* "(" parameters ")"
bool declares_function(const Source *source, size_t at) {
    size_t before = is(source, at - 1, "__host__") ? at - 2 : at - 1;
    if (is(source, before, "]") && !is(source, before - 1, "]")) return true;
    while (at < source->count && !is(source, at, "( ; = { } operator"))
        at = skip_specifier(source, at);
    if (!is(source, at, "(")) return is(source, at, "operator");
    if (is(source, at + 1, "*")) return is(source, at + 3, "(");
    return !starts_initializer(source, at);
}

// definition = function (":" member-initializers)? "{" ... "}"
size_t device_body(const Source *source, size_t at) {
    if (!is(source, at, "__global__ __device__") || !declares_function(source, at)) return NONE;
    bool in_initializers = false; // they may have braces too, as in `Point() : x{0} {`
    for (; at < source->count && !is(source, at, "; } )"); at = skip(source, at)) {
        in_initializers |= is(source, at, ":");
        if (is(source, at, "{") && (!in_initializers || is(source, at - 1, ") }")))
            return token_at(source, at)->partner == NONE ? NONE : at;
    }
    return NONE;
}

// lambda = "[" captures "]" ... "{" ... "}"
size_t lambda_body(const Source *source, size_t at) {
    if (!is(source, at, "[") || !is(source, at - 1, "= ( , { } ; ? : return")) return NONE;
    size_t body = find(source, at, NONE, "{ } ) ;");
    return is(source, body, "{") && token_at(source, body)->partner != NONE ? body : NONE;
}

// declarator = specifier* ("(" "*")? NAME ("[" | "=" | "," | "{" | "(" | end)
size_t declared_name(const Source *source, size_t at, size_t end) {
    size_t name = NONE;
    while (at < end && at < source->count && !is(source, at, "[ = , {")) {
        if (is(source, at, "(") && (!is(source, at + 1, "*") || is(source, at - 1, ")"))) break;
        size_t next = is(source, at, "(") ? at + 1 : skip_specifier(source, at);
        if (next == at + 1 && is_word(source, at)) name = at;
        at = next;
    }
    return name;
}

size_t next_declared_name(const Source *source, size_t name, size_t end) {
    size_t at = name;
    while (at < end && at < source->count && !is(source, at, ",")) {
        size_t next = skip_specifier(source, at);
        at = next == NONE ? at + 1 : next; // the `<` was a comparison
    }
    return declared_name(source, at + 1, end);
}

bool is_constant_value(const Source *source, size_t start, size_t name) {
    if (is(source, name + 1, "[")) return false;
    return has(source, start, name, "constexpr") ||
           (has(source, start, name, "const") &&
            (!has(source, start, name, "*") || is(source, name - 1, "const")));
}

bool starts_launch(const Source *source, size_t at) {
    return is(source, at, "<") && is(source, at + 1, "<") && is(source, at + 2, "<") &&
           !is(source, at - 1, "operator");
}
