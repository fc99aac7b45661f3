/* CUDA calls whose result is ignored. include/cusim/unchecked_call.h shows what they become. */
#include "rewrite.h"

// These only report a state, so ignoring their result hides no failure.
#define QUERIES "cudaGetLastError cudaPeekAtLastError cudaStreamQuery cudaEventQuery"

static bool is_cuda_call(const Source *source, size_t at) {
    return starts_with(text_at(source, at), "cuda") && is(source, at + 1, "(");
}

// The functions that the simulator's headers declare, as choices for is().
static char *runtime_functions(const Source *source) {
    Text names = {0};
    append_text(&names, "cudaMalloc");
    for (size_t at = 0; at < source->count; at++) {
        const Token *token = &source->tokens[at];
        if (token->in_system_header && is_cuda_call(source, at) &&
            is(source, at - 1, "cudaError_t") && !is(source, at, QUERIES))
            append_text(&names, " %s", token->text);
    }
    return names.bytes;
}

// Whether a statement or a label may begin here. After `{` it may be an initializer instead.
static bool follows_statement(const Source *source, size_t at) {
    if (is(source, at - 1, ")"))
        return is(source, token_at(source, at - 1)->partner - 1, "if constexpr for while");
    if (!is(source, at - 1, ":")) return is(source, at - 1, "; { } else do");
    size_t label = statement_start(source, at - 1);
    return (label == at - 2 || is(source, label, "case")) && follows_statement(source, label);
}

// Whether the expression ends at a `;`. In `({ ... })` the last statement's value is used.
static bool ends_as_statement(const Source *source, size_t at) {
    while (at < source->count && !is(source, at, "; ) ] }"))
        at = skip(source, at);
    size_t block = is(source, at + 1, "}") ? token_at(source, at + 1)->partner : NONE;
    return is(source, at, ";") && !is(source, block - 1, "(");
}

static void instrument_call(Source *source, size_t at, size_t name, const char *opening) {
    replace(source, at, "%s ::cusim::UncheckedCall{\"%s\", cusim_here()}, %s", opening,
            text_at(source, name), text_at(source, at));
}

// statement = call ("," call)* ";"
static void instrument_statement(Source *source, size_t at, const char *functions) {
    for (;;) {
        size_t name = at + is(source, at, "::"), end = skip(source, name + 1);
        if (!is_cuda_call(source, name) || !is(source, end, ", ;")) return;
        if (is(source, name, functions) && ends_as_statement(source, end))
            instrument_call(source, at, name, "");
        if (is(source, end, ";")) return;
        at = end + 1;
    }
}

// Scopes are ignored: any other use of the name, anywhere in the file, counts as reading it.
static bool is_only_set(const Source *source, size_t variable) {
    const char *name = text_at(source, variable);
    bool is_declared = false, is_read = false;
    for (size_t at = 0; at < source->count && !is_read; at++) {
        if (source->tokens[at].in_system_header || !is(source, at, name)) continue;
        bool declares = is(source, at - 1, "cudaError_t auto") && follows_statement(source, at - 1);
        bool sets = is(source, at + 1, "=") && !is(source, at + 2, "=") &&
                    follows_statement(source, at) && ends_as_statement(source, at);
        is_declared |= declares;
        is_read = !declares && !sets;
    }
    return is_declared && !is_read;
}

// `status = cudaFree(p);`, where nothing reads `status`.
static void instrument_assignment(Source *source, size_t at, const char *functions) {
    size_t end = skip(source, at + 1);
    if (!is(source, end, ";") || !is(source, at, functions) || !is_only_set(source, at - 2)) return;
    instrument_call(source, at, at, "(");
    add_after(source, end - 1, ")");
}

// One token is not enough: a name from a CUDA macro also seems to be in a system header.
static bool is_in_library(const Source *source, size_t at) {
    return token_at(source, at)->in_system_header && token_at(source, at + 1)->in_system_header;
}

void instrument_unchecked_calls(Source *source) {
    char *functions = runtime_functions(source);
    for (size_t at = 0; at < source->count; at++) {
        const Token *token = &source->tokens[at];
        if (token->in_device_code || is_in_library(source, at)) continue;
        if (is(source, at, "for")) // its condition stands between two semicolons
            at = skip(source, at + 1) - 1;
        else if (is_cuda_call(source, at + is(source, at, "::")) && follows_statement(source, at))
            instrument_statement(source, at, functions);
        else if (is_cuda_call(source, at) && is(source, at - 1, "="))
            instrument_assignment(source, at, functions);
    }
}
