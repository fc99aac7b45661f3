/* Casts of a kernel to `void *`. include/cusim/signatures.h shows what they become. */
#include "rewrite.h"

// void-pointer = "const"? "void" "const"? "*"
static size_t void_pointer_end(const Source *source, size_t at) {
    at += is(source, at, "const");
    if (!is(source, at, "void")) return NONE;
    at += 1 + is(source, at + 1, "const");
    return is(source, at, "*") ? at + 1 : NONE;
}

// cast = "(" void-pointer ")" | "reinterpret_cast" "<" void-pointer ">"
// Returns its last token. `f(void *)` and `sizeof(void *)` are not casts.
static size_t cast_end(const Source *source, size_t at) {
    if (is(source, at, "reinterpret_cast")) {
        size_t end = void_pointer_end(source, at + 2);
        return is(source, end, ">") ? end : NONE;
    }
    if (!is(source, at, "(") || !is(source, at - 1, "( { , = ? : return")) return NONE;
    size_t end = void_pointer_end(source, at + 1);
    return is(source, end, ")") && token_at(source, end + 1)->kind != NUMBER ? end : NONE;
}

// kernel = "__global__" ... "void" ... NAME ("(" | "<")
static void add_kernel_name(Text *names, const Source *source, size_t at) {
    while (at < source->count && !(is(source, at, "void") && !is(source, at + 1, "*")))
        at++;
    for (; at < source->count && !is(source, at, "; {"); at = skip(source, at))
        if (is(source, at + 1, "( <")) append_text(names, "%s ", text_at(source, at));
}

static bool names_kernel(const Source *source, size_t at, const char *kernels) {
    while (is(source, at, "( & ::") || is(source, at + 1, "::"))
        at++;
    return is(source, at, kernels);
}

void rewrite_kernel_casts(Source *source) {
    Text kernels = {0};
    append_text(&kernels, "%s", "");
    bool launches_by_address = false; // then any pointer may turn out to be a kernel's
    for (size_t at = 0; at < source->count; at++) {
        if (source->tokens[at].in_system_header) continue;
        if (is(source, at, "__global__")) add_kernel_name(&kernels, source, at);
        source->reads_kernel_nodes |= is(source, at, "cudaGraphKernelNodeGetParams");
        launches_by_address |= is(source, at,
                                  "cudaLaunchKernel cudaLaunchCooperativeKernel "
                                  "cudaLaunchKernelExC cudaKernelNodeParams");
    }
    for (size_t at = 0; at < source->count; at++) {
        if (source->tokens[at].in_system_header || source->tokens[at].in_device_code) continue;
        size_t end = cast_end(source, at);
        if (end == NONE || !(launches_by_address || names_kernel(source, end + 1, kernels.bytes)))
            continue;
        if (is(source, end, ">")) {
            erase(source, at, at + 1);
            replace(source, at + 1, "(");
        }
        replace(source, end, ")(::cusim::AnyAddress)");
    }
}
