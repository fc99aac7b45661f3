/*
 * Marks for device code that depends on how a GPU schedules its threads. The simulator runs the
 * threads of a block one after another, so it must know where they expect to run side by side.
 */
#include "rewrite.h"

// An `if` in front of a statement adds code to it, with no need to find where the statement ends.
#define NEVER " __builtin_unreachable(); else "

// Whether device code may depend on which lanes of a warp run together.
static bool needs_lockstep(const Source *source) {
    size_t host_function_end = 0;
    for (size_t at = 0; at < source->count; at++) {
        const Token *token = &source->tokens[at];
        if (token->in_system_header) continue;
        if (at >= host_function_end && is(source, at, "{") && is(source, at - 1, ")") &&
            !token->in_device_code)
            host_function_end = token->partner;
        if (!token->in_device_code && at < host_function_end) continue;
        if (is(source, at, "__activemask coalesced_threads")) return true;
        if (is(source, at, "volatile __volatile__") && !is(source, at - 1, "asm __asm __asm__") &&
            !is(source, at + 1, "sig_atomic_t")) // that is for a signal handler, as in save.h
            return true;
    }
    return false;
}

// An assignment's `=`, or the first half of `++` or `--`.
static bool is_modification(const Source *source, size_t at) {
    if (is(source, at, "+ -"))
        return touches_next(source, at) && is(source, at + 1, is(source, at, "+") ? "+" : "-");
    bool is_shift = is(source, at - 1, "< >") && is(source, at - 2, "< >");
    return is(source, at, "=") && !is(source, at + 1, "=") &&
           (is_shift || !is(source, at - 1, "= ! < >"));
}

// Fences, __syncwarp and __nanosleep change no variable. A barrier lets other threads run anyway.
static bool is_call_with_effect(const Source *source, size_t at) {
    if (!is_word(source, at) || !is(source, at + 1, "(")) return false;
    return !is(source, at,
               "if while for __threadfence __threadfence_block __threadfence_system __syncwarp "
               "__nanosleep");
}

static size_t count_uses(const Source *source, size_t name, size_t first, size_t end) {
    size_t count = 0;
    for (size_t at = first; at < end; at++)
        count += text_at(source, at) == text_at(source, name);
    return count;
}

// Whether only another thread can end the loop. It may modify one variable, which either counts its
// iterations (`spins++`) or holds what it has read (`seen = *flag`).
static bool is_spin_loop(const Source *source, size_t first, size_t end) {
    size_t change = NONE;
    for (size_t at = first; at < end; at++) {
        if (is_call_with_effect(source, at)) return false;
        if (!is_modification(source, at)) continue;
        if (change != NONE) return false;
        change = at;
    }
    if (change == NONE) return true;
    bool follows_name = is_word(source, change - 1);
    if (is(source, change, "=") && follows_name) {
        size_t value_end = change;
        while (value_end < end && !is(source, value_end, "; )"))
            value_end = skip(source, value_end);
        return value_end <= end && count_uses(source, change - 1, change, value_end) == 0;
    }
    size_t name = is(source, change, "=") ? change - 2 : follows_name ? change - 1 : change + 2;
    return is_word(source, name) && count_uses(source, name, first, end) == 1;
}

// `while (COND)` and `for (; COND; ...)` get a call of cusim_poll() before COND.
static void mark_if_spin_loop(Source *source, size_t keyword, size_t function_end) {
    bool is_for = is(source, keyword, "for");
    if (is_for && !is(source, keyword + 2, ";")) return;
    size_t body = skip(source, keyword + 1), end = body, first = keyword;
    if (body >= function_end || has(source, keyword + 2, body - 1, "{")) return;
    for (size_t at = keyword + 2; at < body - 1; at = skip(source, at))
        if (is(source, at, "=") && is_modification(source, at)) return; // it may be a declaration
    while (end < function_end && !is(source, end, "; {"))
        end = skip(source, end);
    end = skip(source, end);
    size_t block = is(source, keyword - 1, "}") ? token_at(source, keyword - 1)->partner : NONE;
    if (is(source, block - 1, "do")) first = block;
    if (end > function_end || !is_spin_loop(source, first, end)) return;
    bool has_condition = !is_for || !is(source, keyword + 3, ";");
    if (has_condition && !is(source, keyword + 2 + is_for, "true 1"))
        add_after(source, keyword + 1 + is_for, "cusim_poll(0, 0), ");
    else if (!is(source, body, ";")) // a constant condition stays, or g++ warns of a missing return
        add_after(source, body - 1, " if (cusim_poll(0, 0), false)" NEVER);
    else if (first == block)
        add_after(source, block, "cusim_poll(0, 0);");
}

// A loop with an empty body is left alone: it may be the end of a `do`.
static void mark_loop_scope(Source *source, size_t keyword, size_t function_end) {
    size_t body = is(source, keyword, "do") ? keyword + 1 : skip(source, keyword + 1);
    if (body >= function_end || is(source, body, ";")) return;
    add_after(source, keyword - 1, " if (::cusim::Scope " HIDDEN_NAME "%zu{})" NEVER, keyword);
    add_after(source, body - 1, " if (cusim_begin_iteration(), false)" NEVER);
}

void mark_scheduling(Source *source) {
    source->is_lockstep = needs_lockstep(source);
    for (size_t at = 0; at < source->count; at++) {
        size_t body = device_body(source, at), end = token_at(source, body)->partner;
        if (body == NONE || end >= source->count) continue;
        size_t start = statement_start(source, at);
        if (has(source, start, body, "constexpr consteval")) continue;
        if (source->is_lockstep && has(source, start, body, "__global__"))
            add_after(source, body, " ::cusim::Scope " HIDDEN_NAME "%zu;", body);
        for (at = body; at < end; at++) {
            if (source->is_lockstep && is(source, at, "for while do"))
                mark_loop_scope(source, at, end);
            if (is(source, at, "for while")) mark_if_spin_loop(source, at, end);
        }
    }
}
