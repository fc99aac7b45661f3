/* Tells the checker about local variables that are declared without a value, and the
 * profiler about local arrays that may not fit in registers. */
#include "rewrite.h"

#define NOT_IN_LOCAL_DECLARATION                                                                   \
    "return goto delete throw new if else for while do switch break continue using typedef "       \
    "namespace static extern thread_local constexpr friend template operator sizeof asm __asm "    \
    "__asm__ static_assert and or not xor " MEMORY_KEYWORDS

// Whether the variable's first use assigns it, as in `int i; ... for (i = 0;`. Such a variable is
// left out, because checking one is slow.
static bool is_set_first(const Source *source, size_t declared, size_t from) {
    const char *name = text_at(source, declared);
    int depth = 0;
    for (size_t at = from; at < source->count && depth >= 0; at++) {
        depth += is(source, at, "{") - is(source, at, "}");
        if (text_at(source, at) != name || is(source, at - 1, ". ->")) continue;
        bool always_runs = (depth == 0 && is(source, at - 1, "; }")) || is(source, at - 2, "for");
        if (!always_runs || !is(source, at + 1, "=") || is(source, at + 2, "=")) return false;
        for (at += 2; at < source->count && !is(source, at, ";"); at++)
            if (text_at(source, at) == name) return false; // sum = sum + x
        return true;
    }
    return true; // it is never used
}

// declarator = (WORD | "*" | "::" | template-arguments)* NAME
// Returns NAME, and adds the number of words to `*words`.
static size_t name_from(const Source *source, size_t at, size_t *words) {
    size_t name = NONE;
    while (is_word(source, at) || is(source, at, "* ::") || (name != NONE && is(source, at, "<"))) {
        if (is(source, at, NOT_IN_LOCAL_DECLARATION)) return NONE;
        size_t next = skip_specifier(source, at);
        name = is_word(source, at) && next == at + 1 && !is(source, at - 1, "::") ? at : NONE;
        *words += is_word(source, at) && !is(source, at + 1, "::") &&
                  !is(source, at, "struct class union enum");
        at = next;
    }
    return name;
}

// `for (int k; ...)` has no room for a statement, so there the call initializes an extra variable.
static void instrument_variable(Source *source, size_t name, size_t semicolon, bool is_in_for) {
    const char *x = text_at(source, name);
    char *call = format("cusim_unset_local((void *)__builtin_addressof(%1$s), "
                        "__is_trivial(decltype(%1$s)) ? sizeof %1$s : 0, \"%1$s\")",
                        x);
    if (is_in_for)
        add_after(source, semicolon - 1, ", *cusim_%s __attribute__((unused)) = (%s, nullptr)", x,
                  call);
    else
        add_after(source, semicolon, " %s;", call);
}

// Whether a `>` follows this `<`. If so, a comma may separate template arguments, not variables.
static bool may_open_template(const Source *source, size_t at, size_t semicolon) {
    while (at < semicolon && !is(source, at, "> >>"))
        at = skip(source, at);
    return at < semicolon;
}

// declaration = declarator ("[" ... "]")* initializer? ("," declarator ...)* ";"
void instrument_uninitialized_locals(Source *source, size_t first, size_t semicolon,
                                     bool is_in_for) {
    size_t words = 0;
    if (!is_word(source, first)) return;
    for (size_t at = first; at < semicolon; at++) {
        size_t name = name_from(source, at, &words);
        if (name == NONE || words < 2) return; // no type and name, so no declaration
        for (at = name + 1; is(source, at, "[");)
            at = skip(source, at);
        if (!is(source, at, ", ; = ( {")) return;
        if (at > name + 1 && !is_in_for && !is(source, at, "("))
            add_after(source, semicolon,
                      " if (sizeof %1$s > 256 && cusim_is_profiling) { "
                      "cusim_note_local_array(%1$s, sizeof %1$s, \"%1$s\"); }",
                      text_at(source, name));
        if (is(source, at, ", ;") && !is_set_first(source, name, semicolon))
            instrument_variable(source, name, semicolon, is_in_for);
        for (; at < semicolon && !is(source, at, ","); at = skip(source, at))
            if (is(source, at, "<") && may_open_template(source, at, semicolon)) return;
    }
}
