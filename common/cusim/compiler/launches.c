/* kernel<<<grid, block>>>(arguments). include/cusim/launch.h shows what it becomes. */
#include <stdlib.h>

#include "rewrite.h"

static bool is_name(const Source *source, size_t at) {
    return token_at(source, at)->kind == WORD &&
           !is(source, at, "if else do while for switch return case default constexpr");
}

// From the `>` that ends template arguments to their `<`.
static size_t template_arguments_start(const Source *source, size_t at) {
    for (int depth = 0; at < source->count && !is(source, at, "; { } ("); at--) {
        if (is(source, at, ") ]")) at = token_at(source, at)->partner;
        depth += is(source, at, ">") - is(source, at, "<");
        if (depth == 0) return at;
    }
    return NONE;
}

// Walks back over an expression such as `ns::kernel<float, 4>`, `table[i]` or `(*pointer)`.
// `*is_plain` says whether it is only a name, which may be evaluated any number of times.
static size_t kernel_start(const Source *source, size_t end, bool *is_plain) {
    *is_plain = true;
    for (size_t at = end - 1; at < source->count; at--) {
        if (is(source, at, ">")) {
            at = template_arguments_start(source, at);
        } else if (is(source, at, ") ]")) {
            *is_plain = false;
            at = token_at(source, at)->partner;
            if (at != NONE && !is_name(source, at - 1) && !is(source, at - 1, "] >")) return at;
        } else if (!is_name(source, at)) {
            break;
        } else {
            if (is(source, at - 1, "template")) at--;
            if (!is(source, at - 1, ":: . ->")) return at;
            at--;
            if (!is(source, at, "::"))
                *is_plain = false;
            else if (!is_name(source, at - 1) && !is(source, at - 1, ">"))
                return at;
        }
    }
    return NONE;
}

// Finds the `>>>` that has the arguments behind it.
static size_t configuration_end(const Source *source, size_t at) {
    for (; at < source->count && !is(source, at, "; ) }"); at = skip(source, at))
        if (is(source, at, ">") && is(source, at + 1, ">") && is(source, at + 2, ">") &&
            is(source, at + 3, "("))
            return at;
    return NONE;
}

static char *string_literal(const char *text) {
    Text literal = {0};
    add_text(&literal, "\"");
    for (; *text; text++)
        add_text(&literal, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
    add_text(&literal, "\"");
    return literal.bytes;
}

static char *launch_opening(const char *kernel, bool is_plain, bool notes_signature) {
    char *name = string_literal(kernel);
    Text text = {0};
    add_text(&text, "::cusim::launch(cusim_here(), %s, ", name);
    add_text(&text,
             "[&](auto cusim_0) -> decltype(::cusim::address(cusim_0, %s)) "
             "{ return %s(::cusim::address(cusim_0, %s)); }, ",
             kernel, notes_signature ? "::cusim::noted" : "", kernel);
    if (is_plain)
        add_text(&text,
                 "[=](auto &...cusim_arguments) __attribute__((no_sanitize_thread)) "
                 "{ %s(cusim_arguments...); }, ",
                 kernel);
    else
        add_text(&text, "::cusim::ByAddress(), ");
    free(name);
    return text.bytes;
}

void rewrite_launch(Source *source, size_t at) {
    bool is_plain = true;
    size_t start = kernel_start(source, at, &is_plain), end = configuration_end(source, at + 3);
    if (source->tokens[at].in_device_code)
        set_error(source, at,
                  "unsupported: the simulator does not have dynamic parallelism (`<<<`).");
    if (start == NONE) set_error(source, at, "expected the name of a kernel before '<<<'");
    if (end == NONE)
        set_error(source, at,
                  "a launch is written kernel<<<blocks, threads>>>(arguments): "
                  "expected '>>>' and then '('");
    size_t comma = at + 3;
    while (comma < end && comma < source->count && !is(source, comma, ","))
        comma = skip(source, comma);
    if (comma >= end) set_error(source, at, "a launch needs two sizes: <<<blocks, threads>>>");
    if (source->error) return;

    char *kernel = spelling(source, start, at);
    source->tokens[start].starts_launch = true;
    erase(source, start, at + 3);
    replace(source, start, launch_opening(kernel, is_plain, source->reads_kernel_nodes));
    erase(source, end, end + 3);
    replace(source, end, formatted(")"));
    free(kernel);

    // NULL is an integer to a template, which could not pass it on as a pointer.
    size_t close = source->tokens[end + 3].partner;
    for (size_t i = end + 4; i < close && i < source->count; i = skip(source, i))
        if (is(source, i, "__null") && is(source, i - 1, "( ,") && is(source, i + 1, ") ,"))
            replace(source, i, formatted("nullptr"));
}
