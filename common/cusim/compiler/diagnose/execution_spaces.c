/*
 * Finds each symbol's execution space, by matching it with a declaration by name and line. If that
 * leaves any doubt, the space is unknown, and no use of the symbol is an error.
 */
#include <string.h>

#include "program.h"

// What the C and C++ libraries offer to kernels too: all of these headers, and these functions.
#define DEVICE_HEADERS                                                                             \
    "math.h cmath mathcalls.h mathcalls-helper-functions.h std_abs.h initializer_list new"
#define DEVICE_FUNCTIONS                                                                           \
    "printf vprintf malloc free alloca memcpy memset abs labs llabs clock move forward"
// The rest of the runtime may be called by a kernel that launches kernels, or is never tried there.
#define HOST_CALLS                                                                                 \
    "cudaMemcpy cudaMemset cudaMallocManaged cudaMallocHost cudaDeviceSynchronize "                \
    "cudaStreamSynchronize cudaEventSynchronize cudaGetDeviceProperties"

bool is_user_code(const Program *program, const Declaration *declaration) {
    return !token_at(program->source, declaration->name_at)->in_system_header;
}

static bool is_device_library(const Program *program, const Declaration *declaration) {
    if (is_user_code(program, declaration)) return false;
    if (declaration->location.in_simulator) return !is_one_of(declaration->name, HOST_CALLS);
    return is_one_of(declaration->location.file, DEVICE_HEADERS) ||
           is_one_of(declaration->name, DEVICE_FUNCTIONS);
}

// A function has the keywords of all its declarations, and a specialisation those of its template.
static bool may_inherit_keywords(const Program *program, const Declaration *function) {
    const Source *source = program->source;
    if (function->is_member && function->body != NONE) return false; // it has no other
    bool specialises =
        is(source, function->start, "template") && is(source, function->start + 2, ">");
    for (const Declaration *other = look_up(&program->declarations, function->name); other;
         other = other->next_overload)
        if (other->parameters != NONE && other->space != function->space &&
            other->space != IMPLICIT && is_user_code(program, other) &&
            (other->body == NONE || specialises))
            return true;
    return false;
}

static Space space_of_function(const Program *program, const Declaration *function) {
    if (function->space == KERNEL || function->space == IMPLICIT) return function->space;
    if ((program->is_relaxed && function->is_constexpr) || is_device_library(program, function) ||
        (is_user_code(program, function) && may_inherit_keywords(program, function)))
        return UNKNOWN_SPACE;
    return function->space;
}

// An implicit constructor or assignment has the line on which its class starts. In a macro, that is
// also the line of the written ones, so only the parameters tell them apart.
static bool is_implicit_member(const Source *source, const Symbol *symbol,
                               const Declaration *written) {
    if (strcmp(symbol->name, symbol->owner) != 0 && strcmp(symbol->name, "operator=") != 0)
        return false;
    size_t open = written->parameters, close = token_at(source, open)->partner;
    if (ends_with(symbol->full, "()")) return close > open + 1 && !is(source, open + 1, "void");
    const char *parameters = strrchr(symbol->full, '(');
    return parameters && strstr(parameters, symbol->owner) && ends_with(parameters, "&)") &&
           !has(source, open + 1, close, symbol->owner);
}

static void match(Symbol *symbol, const Declaration *declaration, Space space) {
    symbol->space = symbol->declaration && symbol->space != space ? UNKNOWN_SPACE : space;
    symbol->declaration = declaration;
}

// <cmath> has templates for integers and for mixed types. CUDA has few of them.
static bool is_host_only_math(const Program *program, const Symbol *symbol) {
    return !program->is_relaxed && symbol->is_defined &&
           strcmp(symbol->location.file, "cmath") == 0 && strchr(symbol->full, '<') &&
           !is_one_of(symbol->name, "pow copysign abs");
}

static void match_function(const Program *program, Symbol *symbol) {
    symbol->space = symbol->is_defined ? IMPLICIT : UNKNOWN_SPACE;
    for (const Declaration *each = look_up(&program->declarations, symbol->name); each;
         each = each->next_overload) {
        if (each->parameters == NONE || (symbol->is_defined && !covers(each, symbol->location)))
            continue;
        Space space = is_host_only_math(program, symbol) ? HOST : space_of_function(program, each);
        if (space == UNKNOWN_SPACE || !is_implicit_member(program->source, symbol, each))
            match(symbol, each, space);
    }
}

// A lambda has the space of the enclosing function, unless it has keywords of its own.
static void match_lambda(const Program *program, Symbol *symbol) {
    for (const Declaration *each = program->declarations.first; each; each = each->next) {
        if (each->body == NONE || !covers(each, symbol->location)) continue;
        Space space = space_of_function(program, each);
        if (!symbol->declaration || !symbol->declaration->is_lambda || each->is_lambda)
            match(symbol, each, space == KERNEL ? DEVICE : space);
    }
}

// Whether a constant's value comes from a variable, or from a call that nvcc does not evaluate.
static bool is_set_at_run_time(const Program *program, const Declaration *constant) {
    const Source *source = program->source;
    bool needs = false;
    for (size_t at = constant->name_at + 1; at < source->count && !needs && !is(source, at, "; ,");
         at++) {
        const char *name = text_at(source, at);
        const Declaration *named = look_up(&program->declarations, name);
        needs =
            named && !is_one_of(name, "ceil abs strlen") &&
            (named->parameters != NONE ? is(source, at + 1, "(")
                                       : !is_constant_value(source, named->start, named->name_at));
    }
    return needs;
}

static void match_variable(const Program *program, Symbol *symbol) {
    const Source *source = program->source;
    if (starts_with(symbol->mangled, "_ZZ")) return; // it belongs to a function
    for (const Declaration *each = look_up(&program->declarations, symbol->name); each;
         each = each->next_overload) {
        if (each->parameters != NONE) continue;
        bool is_unknown = each->location.in_simulator ||
                          (is_constant_value(source, each->start, each->name_at) &&
                           !(symbol->starts_as_zeros && is_set_at_run_time(program, each)));
        match(symbol, each, is_unknown ? UNKNOWN_SPACE : each->space);
    }
}

void find_execution_spaces(Program *program) {
    for (Symbol *symbol = program->assembly.first; symbol; symbol = symbol->next) {
        bool is_builtin = !symbol->is_defined && starts_with(symbol->mangled, "__");
        bool is_unreadable = starts_with(symbol->full, "_Z");
        if (symbol->location.in_simulator || is_builtin || is_unreadable) continue;
        if (symbol->is_defined && !symbol->location.line && symbol->is_function) continue;
        if (symbol->is_lambda && symbol->is_defined)
            match_lambda(program, symbol);
        else if (symbol->is_function)
            match_function(program, symbol);
        else
            match_variable(program, symbol);
    }
}
