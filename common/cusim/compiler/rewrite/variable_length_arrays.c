/*
 * g++ accepts an array of variable length, but nvcc refuses one in device code. A marker after the
 * declaration calls cusim_variable_length() in that case, and diagnose/ finds the call.
 */
#include "rewrite.h"

// declaration = (WORD | "::" | "*" | template-arguments)+ NAME ("[" | "=" | ",")
// Returns NAME, unless a keyword shows that it is not an ordinary local variable.
static size_t first_variable(const Source *source, size_t start) {
    size_t at = start;
    while (is_word(source, at) || is(source, at, ":: * <")) {
        if (is(source, at,
               "return else do case goto new delete throw sizeof using operator "
               "extern static __shared__"))
            return NONE;
        at = skip_specifier(source, at);
    }
    size_t name = at - 1;
    bool has_type = name > start && !is(source, name - 1, "::") && !is(source, name, "auto");
    return has_type && is_word(source, name) && is(source, at, "[ = ,") ? name : NONE;
}

// The marker is a typedef, because that is also allowed among the members of a local class.
void mark_variable_length_arrays(Source *source, size_t start) {
    size_t name = first_variable(source, start), end = find(source, name, NONE, "; ) }");
    if (!is(source, end, ";")) return;
    for (; name != NONE; name = next_declared_name(source, name, end)) {
        if (!is(source, name + 1, "[") || is(source, name + 2, "]")) continue;
        if (!is(source, find(source, end, NONE, ") ] }"), "}")) return; // it is inside `for (...)`
        add_after(source, end,
                  " typedef char " HIDDEN_NAME "%zu[__builtin_constant_p(sizeof %s) ? 1 : "
                  "cusim_variable_length()] __attribute__((unused));",
                  name, text_at(source, name));
    }
}
