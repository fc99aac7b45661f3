/* Tells the checker which names in a kernel may stand for the same bytes. */
#include "rewrite.h"

// parameter = ... "*" "const"? "__restrict__" "const"? NAME ("," | ")" | "=")
static void instrument_parameters(Source *source, size_t keyword, size_t body) {
    Text calls = {0};
    size_t count = 0;
    for (size_t at = keyword; at < body; at++) {
        size_t name = at + 1 + is(source, at + 1, "const");
        if (!is(source, at, "__restrict__ __restrict") || !is(source, at - 1, "* const") ||
            !is_word(source, name) || !is(source, name + 1, ", ) ="))
            continue;
        append_text(&calls, " cusim_note_restrict((uintptr_t)%1$s, \"%1$s\");",
                    text_at(source, name));
        count++;
    }
    if (count > 1) add_after(source, body, "%s", calls.bytes);
}

// declaration = "extern" ... "__shared__" ... NAME "[" "]" ("," NAME "[" "]")* ";"
static void instrument_arrays(Source *source, size_t body) {
    size_t end = source->tokens[body].partner;
    const char *first = NULL;
    for (size_t at = 0; at < end; at++) {
        const Token *token = &source->tokens[at];
        if (token->in_system_header || (at < body && token->in_device_code) ||
            !is(source, at, "[") || !is(source, at + 1, "]") ||
            !has(source, statement_start(source, at), at, "__shared__"))
            continue;
        const char *name = text_at(source, at - 1);
        if (name == first || !mentions(source, at > body ? at : body, end, name)) continue;
        if (first)
            return add_after(source, body, " cusim_note_shared_arrays(\"%s\", \"%s\");", first,
                             name);
        first = name;
    }
}

void instrument_aliases(Source *source, size_t keyword, size_t body) {
    instrument_parameters(source, keyword, body);
    instrument_arrays(source, body);
}
