/*
 * Errors that the assembly does not show: misplaced keywords, virtual calls, and calls that are
 * inlined or evaluated at compile time. A word is judged only if it can mean nothing else.
 */
#include <string.h>

#include "function_check.h"

// Whether the function may have a parameter or a variable of this name.
static bool declares_local(const Check *check, const char *name) {
    const Source *source = check->program->source;
    size_t end = source->tokens[check->declaration->body].partner;
    for (size_t at = check->declaration->start; at < end; at++) {
        if (!is(source, at, name)) continue;
        if (is_word(source, at - 1) && !is(source, at - 1, "return else case")) return true;
        if (is(source, at - 1, "& > *") && !is(source, at + 1, "( [")) return true;
        if (is(source, at - 1, ",") && !is(source, statement_start(source, at) - 1, "("))
            return true;
    }
    return false;
}

static bool is_declared_by_user(const Program *program, const char *name) {
    const Declaration *each = look_up(&program->declarations, name);
    while (each && !is_user_code(program, each))
        each = each->next_overload;
    return each != NULL;
}

static bool is_device_built_in(const Program *program, const char *name) {
    if (is_one_of(name, FAST_MATH_FUNCTIONS)) return true;
    const Declaration *known = look_up(&program->declarations, name);
    if (!known || !known->location.in_simulator || is_declared_by_user(program, name)) return false;
    if (strcmp(known->location.file, "maths.h") == 0) // the host has an __hadd, for halves
        return starts_with(name, "__") && strcmp(name, "__hadd") != 0;
    if (strcmp(known->location.file, "float16.h") == 0)
        return name[0] == 'h' || starts_with(name, "__hfma");
    return starts_with(name, "__sync") || starts_with(name, "__threadfence") ||
           ends_with(name, "_sync") || starts_with(name, "atomic") ||
           strcmp(name, "this_thread_block") == 0;
}

static void check_host_word(const Check *check, size_t at, const char *name) {
    const Source *source = check->program->source;
    const char *advice =
        check->on_device
            ? KEEP_ON_DEVICE
            : "If the function is meant for the GPU, write __device__ or __global__ before it.";
    int line = source->tokens[at].line;
    if (is(source, at + 1, "(") && is_device_built_in(check->program, name) &&
        !declares_local(check, name))
        report(check, line, format("calls `%s`, which only device code has", name), advice);
    if (is(source, at, MEMORY_KEYWORDS) && !declares_function(source, at) &&
        !has(source, statement_start(source, at), at, "extern"))
        report(check, line, format("has a %s variable", name),
               is(source, at, "__shared__") ? advice : "Declare it outside all functions.");
}

// The user's function that is called at `at`, if it is a constexpr or virtual host function.
static const Declaration *hidden_callee(const Program *program, size_t at, const char *name) {
    const Declaration *found = NULL;
    const char *keyword = is(program->source, at - 1, ". ->") ? "virtual" : "constexpr";
    for (const Declaration *each = look_up(&program->declarations, name); each;
         each = each->next_overload) {
        bool is_constructor = is(program->source, each->name_at - 1, "constexpr explicit");
        if (each->space != HOST || each->parameters == NONE || !is_user_code(program, each) ||
            is_constructor || (each->is_constexpr && program->is_relaxed))
            return NULL;
        if (has_keyword(&program->declarations, each, keyword)) found = each;
    }
    return found;
}

static void check_hidden_call(const Check *check, size_t at, const char *name) {
    const Program *program = check->program;
    const Source *source = program->source;
    Symbol callee = {.qualified_name = name, .name = name, .owner = "", .is_defined = true};
    if (is(source, at + 1, "(") && !is(source, at - 2, "sizeof decltype"))
        callee.declaration = hidden_callee(program, at, name);
    if (callee.declaration && !declares_local(check, name))
        report_host_call(check, &callee, source->tokens[at].line);

    size_t member = skip_specifier(source, at + 1) + 1;
    if (is(source, at, "numeric_limits") && is(source, at - 2, "std") &&
        !is(source, at - 4, "cuda") && !program->is_relaxed && is(source, member - 1, "::") &&
        is(source, member + 1, "("))
        report(check, source->tokens[at].line,
               format("calls `std::numeric_limits::%s`, which is a host function",
                      source->tokens[member].text),
               LIMITS_ADVICE);
}

// Whether the statement that holds `at` may be evaluated at compile time.
static bool may_be_constant(const Source *source, size_t at) {
    while (!is(source, at, "; { const constexpr static_assert sizeof decltype"))
        at--;
    return !is(source, at, "; {");
}

// g++ replaces an element of a const array by its value, if the index is a number. nvcc does so
// only in a constant expression, or for a constexpr array of integers.
static void check_table(const Check *check, size_t at, const char *name) {
    const Declarations *all = &check->program->declarations;
    const Declaration *table = look_up(all, name);
    const Source *source = all->source;
    if (!table || table->next_overload || table->space != HOST || table->is_member ||
        !is(source, table->name_at + 1, "[") ||
        !has_keyword(all, table, table->is_constexpr ? "float double" : "const"))
        return;
    bool may_be_another =
        check->function->owner[0] || is(source, at - 1, ". ->") || declares_local(check, name);
    Symbol variable = {.qualified_name = name, .name = name, .owner = "", .declaration = table};
    if (!may_be_another && !may_be_constant(source, at))
        report_host_variable(check, &variable, source->tokens[at].line);
}

// Without -rdc, nvcc lets device code call only these few.
static bool is_host_only_call(const Program *program, const char *name) {
    return starts_with(name, "cuda") && !program->is_relocatable &&
           look_up(&program->declarations, name) && !is_declared_by_user(program, name) &&
           !starts_with(name, "cudaOccupancy") &&
           !is_one_of(name,
                      "cudaMalloc cudaGetDevice cudaDeviceGetAttribute cudaFuncGetAttributes "
                      "cudaGridDependencySynchronize cudaTriggerProgrammaticLaunchCompletion");
}

static void check_device_word(const Check *check, size_t at, const char *name) {
    const Source *source = check->program->source;
    int line = source->tokens[at].line;
    if (is(source, at, "try")) report(check, line, "has a try block", NO_EXCEPTIONS);
    if (is(source, at, "warpSize") && has(source, statement_start(source, at), at, "__shared__") &&
        !is_declared_by_user(check->program, name) && !declares_local(check, name))
        report(check, line, "has a __shared__ array whose length depends on `warpSize`",
               "To the compiler it is not a constant. Write 32.");
    if (is(source, at + 1, "[")) check_table(check, at, name);
    if (check->on_host) return; // nvcc only warns of its calls
    check_hidden_call(check, at, name);
    if (is(source, at + 1, "(") && is_host_only_call(check->program, name))
        report(check, line, format("calls `%s`, which is a host function", name),
               "Call it on the host, before or after the launch.");
}

void check_tokens(const Check *check) {
    const Source *source = check->program->source;
    size_t body = check->declaration->body;
    for (size_t at = body; at < source->tokens[body].partner; at++) {
        size_t inner = device_body(source, at); // a lambda or a method with keywords of its own
        if (inner != NONE) at = source->tokens[inner].partner;
        if (source->tokens[at].kind != WORD) continue;
        const char *name = text_at(source, at);
        if (check->on_host) check_host_word(check, at, name);
        if (check->on_device) check_device_word(check, at, name);
    }
}
