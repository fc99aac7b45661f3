#include "declarations.h"

#include <string.h>

Location make_location(const char *path, int line) {
    const char *name = basename(path);
    return (Location){intern(name, strlen(name)), line, strstr(path, "cusim/include/") != NULL};
}

Declaration *look_up(const Declarations *all, const char *name) {
    return get_name(&all->by_name, name);
}

bool covers(const Declaration *declaration, Location location) {
    return location.file == declaration->location.file &&
           location.line >= declaration->location.line && location.line <= declaration->last_line;
}

bool has_keyword(const Declarations *all, const Declaration *declaration, const char *keywords) {
    return has(all->source, declaration->start, declaration->name_at, keywords);
}

// name = "~"? WORD | "operator" PUNCTUATION*
// So `operator new` and every conversion function are named just `operator`.
static const char *name_of(const Source *source, size_t at, size_t parameters) {
    bool is_operator = is(source, at, "operator") && !is_word(source, at + 1);
    if (!is_operator && !is(source, at - 1, "~")) return text_at(source, at);
    Text name = {0};
    append_text(&name, is_operator ? "%s" : "~%s", text_at(source, at));
    while (is_operator && ++at < parameters && at < source->count)
        append_text(&name, "%s", text_at(source, at));
    return intern(name.bytes, name.length);
}

static Space space_of(const Source *source, size_t start, size_t end) {
    if (has(source, start, end, "default")) return IMPLICIT;
    if (has(source, start, end, "__global__")) return KERNEL;
    if (!has(source, start, end, MEMORY_KEYWORDS)) return HOST;
    return has(source, start, end, "__host__") ? HOST_DEVICE : DEVICE;
}

// Fills in the rest of a declaration whose body or semicolon is at `last`.
static Declaration completed(const Source *source, Declaration parsed, size_t last) {
    parsed.name = name_of(source, parsed.name_at, parsed.parameters);
    parsed.end = skip(source, last);
    parsed.body = is(source, last, "{") && parsed.scope != last ? last : NONE;
    parsed.last_line = token_at(source, parsed.end - 1)->line;
    parsed.space = space_of(source, parsed.start, last);
    parsed.is_constexpr = has(source, parsed.start, last, "constexpr consteval");
    return parsed;
}

// declaration = (access ":")* (scope | function | other)
// scope       = ("namespace" NAME? | "extern" QUOTED) "{" declaration* "}"
// function    = specifier* name "(" parameters ")" ... (";" | "{" ... "}")
// other       = specifier* ("{" declaration* "}")? ... ";"      a class, a type or variables
Declaration parse_declaration(const Source *source, size_t start, size_t limit) {
    while (is(source, start, "public protected private"))
        start += 2;
    Declaration parsed = {.start = start, .name_at = NONE, .parameters = NONE, .scope = NONE};
    bool has_value = false, is_pointer = false, in_initializers = false;
    size_t at = start;
    while (at < limit && at < source->count && !is(source, at, ";")) {
        bool is_function = parsed.parameters != NONE;
        bool seeks_name = !is_function && !has_value && !is_pointer;
        size_t next = is(source, at, "struct union class") ? at + 1 : skip_specifier(source, at);
        if (is(source, at, "{") && is_function) {
            if (!in_initializers || is(source, at - 1, ") } .")) break;
        } else if (is(source, at, "{") && !has_value) {
            bool is_class = has(source, start, at, "struct union class");
            bool is_namespace =
                has(source, start, at, "namespace") || token_at(source, at - 1)->kind == QUOTED;
            if (parsed.scope == NONE && (is_class || is_namespace) &&
                !has(source, start, at, "enum"))
                parsed.scope = at, parsed.is_class = is_class;
            // After `)` it is the body of a function that returns a pointer to a function.
            if (is_namespace || (!is_class && is(source, at - 1, ")"))) break;
        } else if (seeks_name && is(source, at, "operator")) {
            parsed.name_at = at;
            for (next = at + 2; next < source->count && !is(source, next, "( ;");)
                next++;
        } else if (seeks_name && is(source, at, "(")) {
            is_pointer = is(source, at + 1, "* &");
            has_value = starts_initializer(source, at);
            if (parsed.name_at != NONE && !is_pointer && !has_value &&
                !is(source, at - 1, "explicit requires static_assert"))
                parsed.parameters = at;
        } else if (seeks_name && is_word(source, at) && next == at + 1) {
            parsed.name_at = at;
        }
        has_value |= is(source, at, "=");
        in_initializers |= is_function && is(source, at, ":");
        at = next == NONE ? at + 1 : next; // the `<` was a comparison
    }
    return completed(source, parsed, at);
}

static void add(Declarations *all, Declaration parsed) {
    const Token *first = token_at(all->source, parsed.start);
    Declaration *added = allocate_zeroed(1, sizeof *added), *earliest = look_up(all, parsed.name);
    *added = parsed;
    added->location = make_location(first->file, first->line);
    added->next = all->first;
    all->first = added;
    if (earliest) {
        added->next_overload = earliest->next_overload;
        earliest->next_overload = added;
    } else {
        put_name(&all->by_name, added->name, added);
    }
}

static void read_scope(Declarations *all, size_t at, size_t limit, bool in_class);

// Adds what is declared at `start`, and returns the token after it.
static size_t read_declaration(Declarations *all, size_t start, size_t limit, bool in_class) {
    const Source *source = all->source;
    Declaration parsed = parse_declaration(source, start, limit);
    size_t last = parsed.end - 1;
    if (parsed.scope != NONE)
        read_scope(all, parsed.scope + 1, source->tokens[parsed.scope].partner, parsed.is_class);
    if (last >= limit) return limit;
    if (parsed.parameters != NONE) {
        parsed.is_member = in_class;
        add(all, parsed);
    } else if (is(source, last, ";") && !has(source, parsed.start, last, "typedef using") &&
               (!in_class || has(source, parsed.start, last, "static"))) {
        for (parsed.name_at = declared_name(source, parsed.start, last); parsed.name_at != NONE;
             parsed.name_at = next_declared_name(source, parsed.name_at, last)) {
            parsed.name = text_at(source, parsed.name_at);
            add(all, parsed);
        }
    }
    return parsed.end;
}

static void read_scope(Declarations *all, size_t at, size_t limit, bool in_class) {
    while (at < limit && at < all->source->count)
        at = read_declaration(all, at, limit, in_class);
}

// Inside a function, only declarations with a CUDA keyword matter: lambdas, methods of local
// classes, and shared variables.
static void read_body(Declarations *all, size_t at, size_t end) {
    const Source *source = all->source;
    for (; at < end && at < source->count; at++) {
        if (!is(source, at, "__device__ __shared__")) continue;
        size_t body = device_body(source, at);
        size_t captures = is(source, at - 1, "__host__") ? at - 2 : at - 1;
        if (body == NONE || !is(source, captures, "]")) {
            read_declaration(all, statement_start(source, at), end, false);
            continue;
        }
        Declaration lambda = {.name_at = at, .parameters = at, .scope = NONE, .is_lambda = true};
        lambda.start = source->tokens[captures].partner;
        lambda = completed(source, lambda, body);
        lambda.name = intern("operator()", strlen("operator()"));
        add(all, lambda);
    }
}

Declarations find_declarations(const Source *source) {
    Declarations all = {.source = source};
    read_scope(&all, 0, source->count, false);
    for (const Declaration *each = all.first; each; each = each->next)
        if (each->body != NONE && !source->tokens[each->body].in_system_header)
            read_body(&all, each->body, source->tokens[each->body].partner);
    return all;
}
