/* Kernel launches and __launch_bounds__. include/cusim/launch.h shows what a launch becomes. */
#include "rewrite.h"

static bool is_name(const Source *source, size_t at) {
    return is_word(source, at) &&
           !is(source, at, "if else do while for switch return case default constexpr");
}

// kernel = "::"? NAME | "(" ... ")"
//        | kernel (template-arguments | "(" ... ")" | "[" ... "]")
//        | kernel ("::" | "." | "->") "template"? NAME
// Reads it backward from `end`. `*is_name_only` is set if evaluating it twice does no harm.
static size_t kernel_start(const Source *source, size_t end, bool *is_name_only) {
    *is_name_only = true;
    for (size_t at = end - 1; at < source->count; at--) {
        if (is(source, at, ">")) {
            at = template_arguments_start(source, at);
        } else if (is(source, at, ") ]")) {
            *is_name_only = false;
            at = token_at(source, at)->partner;
            if (at != NONE && !is_name(source, at - 1) && !is(source, at - 1, "] >")) return at;
        } else if (!is_name(source, at)) {
            break;
        } else {
            if (is(source, at - 1, "template")) at--;
            if (!is(source, at - 1, ":: . ->")) return at;
            at--;
            if (!is(source, at, "::"))
                *is_name_only = false;
            else if (!is_name(source, at - 1) && !is(source, at - 1, ">"))
                return at;
        }
    }
    return NONE;
}

// The `>>>` that is followed by the arguments.
static size_t configuration_end(const Source *source, size_t at) {
    for (; at < source->count && !is(source, at, "; ) }"); at = skip(source, at))
        if (is(source, at, ">") && is(source, at + 1, ">") && is(source, at + 2, ">") &&
            is(source, at + 3, "("))
            return at;
    return NONE;
}

// The lambda that calls the kernel by name. A literal 0 converts to a pointer, but a forwarded one
// does not, so the lambda repeats each literal 0 among the arguments.
static char *calling_lambda(const Source *source, const char *kernel, size_t open) {
    Text parameters = {0}, arguments = {0};
    size_t close = source->tokens[open].partner, first = open + 1, zeros = 0;
    for (size_t end = 0; first < close && first < source->count; first = end + 1) {
        end = argument_end(source, first, close);
        if (is(source, end - 1, ".")) break; // a parameter pack, whose length is unknown
        bool is_zero = end == first + 1 && is(source, first, "0");
        const char *name = is_zero ? "" : format(HIDDEN_NAME "%zu", first);
        append_text(&parameters, ", auto &%s", name);
        append_text(&arguments, ", %s", is_zero ? "0" : name);
        zeros += is_zero;
    }
    bool lists_each = zeros > 0 && first == close + 1;
    return format("[=](%s) __attribute__((no_sanitize_thread)) { %s(%s); }",
                  lists_each ? parameters.bytes + 2 : "auto &...cusim_arguments", kernel,
                  lists_each ? arguments.bytes + 2 : "cusim_arguments...");
}

// launch = kernel "<<<" grid "," block ("," shared-bytes ("," stream)?)? ">>>" "(" arguments ")"
void rewrite_launch(Source *source, size_t at) {
    bool is_name_only = true;
    size_t start = kernel_start(source, at, &is_name_only), end = configuration_end(source, at + 3);
    if (source->tokens[at].in_device_code)
        set_unsupported(source, at, "dynamic parallelism", "<<<");
    if (start == NONE) set_error(source, at, "expected the name of a kernel before '<<<'");
    if (end == NONE)
        set_error(source, at,
                  "a launch is written kernel<<<blocks, threads>>>(arguments): "
                  "expected '>>>' and then '('");
    if (!has(source, at + 3, end, ","))
        set_error(source, at, "a launch needs two sizes: <<<blocks, threads>>>");
    if (source->error) return;

    const char *kernel = spelling(source, start, at);
    size_t open = end + 3, close = source->tokens[open].partner;
    source->tokens[start].starts_launch = true;
    erase(source, start, at + 3);
    replace(source, start,
            "::cusim::launch(cusim_here(), %1$s, "
            "[&](auto cusim_0) -> decltype(::cusim::address(cusim_0, %2$s)) "
            "{ return %3$s(::cusim::address(cusim_0, %2$s)); }, %4$s, ",
            string_literal(kernel), kernel, source->reads_kernel_nodes ? "::cusim::noted" : "",
            is_name_only ? calling_lambda(source, kernel, open) : "::cusim::ByAddress()");
    erase(source, end, open);
    replace(source, end, ")");

    // A template deduces an integer type for NULL, and could not forward it as a pointer.
    for (size_t i = open + 1; i < close && i < source->count; i = skip(source, i))
        if (is(source, i, "__null") && is(source, i - 1, "( ,") && is(source, i + 1, ") ,"))
            replace(source, i, "nullptr");
}

// launch-bounds = "__launch_bounds__" "(" threads ("," ...)? ")"
// It becomes a call in the body, which diagnose/kernel_resources.c then finds in the assembly.
size_t rewrite_launch_bounds(Source *source, size_t at) {
    size_t end = skip(source, at + 1), body = find(source, end, NONE, "{ } ;");
    if (!is(source, at + 1, "(") || end > source->count) return at;
    if (is(source, body, "{"))
        add_after(source, body, " ::cusim::most_threads<::cusim::first%s>();",
                  spelling(source, at + 1, end));
    erase(source, at, end);
    return end - 1;
}
