#include "rewrite.h"

#include <stdlib.h>

#include "syntax.h"

static void mark_device_code(Source *source) {
    for (size_t at = 0; at < source->count; at++) {
        size_t body = device_body(source, at);
        if (body == NONE) continue;
        bool on_host_too = has_word(source, statement_start(source, at), body, "__host__");
        for (at = body; at < source->tokens[body].partner; at++) {
            source->tokens[at].in_device_code = true;
            source->tokens[at].in_host_code = on_host_too;
        }
    }
}

// A kernel's printf, clock, malloc and free are not the C library's.
static void redirect_call(Source *source, size_t at) {
    bool is_scoped = is(source, at - 1, "::"), is_standard = is_scoped && is(source, at - 2, "std");
    if (is(source, at - 1, ". ->") || !is(source, at + 1, "(")) return;
    if (is_scoped && !is_standard && token_at(source, at - 2)->kind == WORD) return;
    if (is_standard) erase(source, at - 2, at);
    replace(source, at,
            formatted("cusim_%.*s", (int)source->tokens[at].length, source->tokens[at].text));
}

// Then a call of either may be meant for the program's own.
static bool declares_malloc_or_free(const Source *source) {
    for (size_t at = 1; at < source->count; at++)
        if (!source->tokens[at].in_system_header && is(source, at, "malloc free") &&
            is(source, at + 1, "(") &&
            (is(source, at - 1, "* >") || source->tokens[at - 1].kind == WORD) &&
            !is(source, at - 1, "return else"))
            return true;
    return false;
}

static void refuse_assembly(Source *source, size_t at) {
    size_t open = is(source, at + 1, "(") ? at + 1 : at + 2;
    if (token_at(source, open + 1)->length > 2) // asm volatile("") only restrains the compiler
        set_error(source, at, "unsupported: the simulator does not have inline PTX (`asm`).");
}

// Only the compiler knows the size of a local or global array, so it is asked, at each copy.
static void pass_extent(Source *source, size_t first, size_t end) {
    for (size_t at = first; at < end; at++) {
        bool is_call = token_at(source, at)->kind == WORD && is(source, at + 1, "(");
        bool is_step = is(source, at, "+ -") && is(source, at + 1, "+ -");
        if (is_call || is_step || is(source, at, "< > { = ? __null nullptr new")) return;
    }
    if (first == end || token_at(source, first)->kind == NUMBER) return;
    char *pointer = spelling(source, first, end);
    add_after(
        source, first - 1,
        formatted("(cusim_note_extent(%s, __builtin_object_size(%s, 0)), ", pointer, pointer));
    add_after(source, end - 1, formatted(")"));
    free(pointer);
}

static void pass_extents(Source *source, size_t at) {
    // One bit for each argument that may point to the host's memory.
    unsigned pointers = is(source, at, "cudaMemcpy cudaMemcpyAsync")                       ? 3
                        : is(source, at, "cudaMemcpy2D cudaMemcpy2DAsync")                 ? 5
                        : is(source, at, "cudaMemcpyToSymbol cudaMemcpyToSymbolAsync")     ? 2
                        : is(source, at, "cudaMemcpyFromSymbol cudaMemcpyFromSymbolAsync") ? 1
                                                                                           : 0;
    if (!pointers || !is(source, at + 1, "(") || is(source, at - 1, "cudaError_t")) return;
    size_t close = token_at(source, at + 1)->partner;
    for (size_t first = at + 2, end = first; end < close && end < source->count && pointers;) {
        if (is(source, end, "<")) return; // its commas may be a template's
        if (is(source, end, ",")) {
            if (pointers & 1) pass_extent(source, first, end);
            pointers >>= 1;
            first = end + 1;
        }
        end = skip(source, end);
    }
}

static void rewrite_word(Source *source, size_t at, RewriteOptions options,
                         const char *redirected) {
    const Token *token = &source->tokens[at];
    if (is(source, at, "__global__ __device__ __host__"))
        erase(source, at, at + 1);
    else if (is(source, at, "__noinline__") && !is(source, at - 1, "( [ ::"))
        replace(source, at, formatted("__attribute__((noinline))"));
    else if ((token->in_device_code || !token->in_system_header) && is(source, at, FAST_MATHS))
        replace(source, at, formatted("  %.*s", (int)token->length - 2, token->text + 2));
    else if (token->in_device_code && is(source, at, redirected))
        redirect_call(source, at);
    else if (token->in_device_code && is(source, at, "asm __asm __asm__"))
        refuse_assembly(source, at);
    else if (options.checks && !token->in_system_header &&
             is(source, at, "__builtin_memcpy __builtin_memmove __builtin_memset __builtin_memcmp"))
        replace(source, at, formatted("%.*s", (int)token->length - 10, token->text + 10)); // seen
    else if (options.checks && !token->in_system_header)
        pass_extents(source, at);
}

void rewrite(Source *source, RewriteOptions options) {
    mark_device_code(source);
    if (options.checks) watch_dropped_results(source);
    rewrite_kernel_casts(source);
    const char *redirected =
        declares_malloc_or_free(source) ? "printf clock" : "printf clock malloc free";
    for (size_t at = 0; at < source->count && !source->error; at++) {
        const Token *token = &source->tokens[at];
        bool is_kernels_static =
            token->in_device_code && !token->in_host_code && is(source, at, "static");
        if (token->in_device_code && is(source, at - 1, "; { }")) mark_variable_lengths(source, at);
        if (starts_launch(source, at))
            rewrite_launch(source, at);
        else if (token->kind != WORD)
            continue;
        else if (is(source, at, "__launch_bounds__"))
            at = rewrite_launch_bounds(source, at);
        else if ((is_kernels_static || is(source, at, MEMORY_KEYWORDS)) &&
                 !declares_function(source, at))
            at = rewrite_variables(source, at, options);
        else
            rewrite_word(source, at, options, redirected);
    }
    if (options.checks && !source->error) mark_statements(source);
    source->is_lockstep = needs_lockstep(source);
    if (!source->error) mark_scheduling(source);
}
