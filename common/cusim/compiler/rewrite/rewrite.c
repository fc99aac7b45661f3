/* The main pass. It handles CUDA's keywords and library calls, and calls the other parts. */
#include "rewrite.h"

#include <string.h>

static void mark_device_code(Source *source) {
    for (size_t at = 0; at < source->count; at++) {
        size_t body = device_body(source, at);
        if (body == NONE) continue;
        bool on_host_too = has(source, statement_start(source, at), body, "__host__");
        for (at = body; at < source->tokens[body].partner; at++) {
            source->tokens[at].in_device_code = true;
            source->tokens[at].in_host_code = on_host_too;
        }
    }
}

// call = ("std"? "::")? NAME "("
// Device code must call the simulator's printf, clock, malloc and free, not the C library's.
static void redirect_call(Source *source, size_t at) {
    bool is_scoped = is(source, at - 1, "::"), is_standard = is_scoped && is(source, at - 2, "std");
    if (is(source, at - 1, ". ->") || !is(source, at + 1, "(")) return;
    if (is_scoped && !is_standard && is_word(source, at - 2)) return;
    if (is_standard) erase(source, at - 2, at);
    replace(source, at, "cusim_%s", text_at(source, at));
}

// If the program declares its own malloc or free, calls of them are left alone.
static bool declares_malloc_or_free(const Source *source) {
    for (size_t at = 1; at < source->count; at++)
        if (!source->tokens[at].in_system_header && is(source, at, "malloc free") &&
            is(source, at + 1, "(") && (is(source, at - 1, "* >") || is_word(source, at - 1)) &&
            !is(source, at - 1, "return else"))
            return true;
    return false;
}

// PTX needs 32-bit addresses of shared memory, and cooperative blocks need copies of it.
static bool shares_by_runtime(const Source *source) {
    for (size_t at = 0; at < source->count; at++) {
        const Token *token = &source->tokens[at];
        if (token->kind == WORD && !token->in_system_header &&
            ((token->in_device_code && is(source, at, "asm __asm __asm__")) ||
             is(source, at,
                "__cvta_generic_to_shared __isShared CUtensorMap memcpy_async this_grid grid_group "
                "cudaLaunchCooperativeKernel cudaLaunchAttributeCooperative")))
            return true;
    }
    return false;
}

static void rewrite_word(Source *source, size_t at, RewriteOptions options,
                         const char *redirected) {
    const Token *token = &source->tokens[at];
    bool is_checked = options.checks && !token->in_system_header;
    if (is(source, at, "__global__ __device__ __host__"))
        erase(source, at, at + 1);
    else if (is(source, at, "__cluster_dims__ __block_size__"))
        set_unsupported(source, at, "clusters", token->text);
    else if (is(source, at, "__noinline__") && !is(source, at - 1, "( [ ::"))
        replace(source, at, "__attribute__((noinline))");
    else if ((token->in_device_code || !token->in_system_header) &&
             is(source, at, FAST_MATH_FUNCTIONS))
        replace(source, at, "  %s", token->text + 2); // __sinf becomes sinf
    else if (token->in_device_code && is(source, at, redirected))
        redirect_call(source, at);
    else if (token->in_device_code && is(source, at, "asm __asm __asm__"))
        rewrite_asm(source, at, options);
    else if (is_checked &&
             is(source, at, "__builtin_memcpy __builtin_memmove __builtin_memset __builtin_memcmp"))
        replace(source, at, "%s", token->text + strlen("__builtin_")); // the checker sees calls
    else if (is_checked)
        instrument_copy(source, at);
}

void rewrite(Source *source, RewriteOptions options) {
    mark_device_code(source);
    source->shares_by_runtime = options.checks || shares_by_runtime(source);
    if (options.checks) instrument_unchecked_calls(source);
    rewrite_kernel_casts(source);
    const char *redirected =
        declares_malloc_or_free(source) ? "printf clock" : "printf clock malloc free";
    for (size_t at = 0; at < source->count && !source->error; at++) {
        const Token *token = &source->tokens[at];
        bool is_static_local =
            token->in_device_code && !token->in_host_code && is(source, at, "static");
        if (token->in_device_code && is(source, at - 1, "; { }"))
            mark_variable_length_arrays(source, at);
        if (starts_launch(source, at))
            rewrite_launch(source, at);
        else if (token->kind != WORD)
            continue;
        else if (is(source, at, "__launch_bounds__"))
            at = rewrite_launch_bounds(source, at);
        else if ((is_static_local || is(source, at, MEMORY_KEYWORDS)) &&
                 !declares_function(source, at))
            at = rewrite_variables(source, at, options);
        else
            rewrite_word(source, at, options, redirected);
    }
    if (options.checks && !source->error) instrument_device_functions(source);
    if (!source->error) mark_scheduling(source);
}
