/* Calls between execution spaces that nvcc refuses, and features that device code lacks. */
#include <string.h>

#include "function_check.h"

static const struct {
    const char *names, *advice;
} ADVICE[] = {
    {"min max clamp",
     "Use min and max without `std::`: CUDA has its own, for int and wider types."},
    {"numeric_limits", LIMITS_ADVICE},
    {"swap", "Swap through a temporary variable."},
    {"rand srand random drand48 rand_r", "Make the random numbers on the host and upload them, or "
                                         "compute them from the thread's index."},
    {"cout cerr stdout stderr puts putchar fprintf fflush", "A kernel prints with printf."},
    {"exit abort", "A kernel ends with `return`, and stops the program with assert."},
    {"vector array basic_string",
     "Use an array of fixed size, or pass a pointer to memory from cudaMalloc."},
};

static const char *known_advice(const Check *check, const Symbol *symbol) {
    if (!token_at(check->program->source, symbol->declaration->name_at)->in_system_header)
        return NULL;
    if (strcmp(symbol->declaration->location.file, "cmath") == 0)
        return "In device code its arguments must be all float or all double: cast them.";
    // A member of a class is looked up by its class: numeric_limits::max is not std::max.
    bool is_member = *symbol->owner && strcmp(symbol->owner, "std") != 0;
    const char *name = is_member ? symbol->owner : symbol->name;
    for (size_t i = 0; i < COUNT_OF(ADVICE); i++)
        if (is_one_of(name, ADVICE[i].names)) return ADVICE[i].advice;
    return NULL;
}

void report(const Check *check, int line, const char *action, const char *advice) {
    const Symbol *function = check->function;
    const char *kind = function->space == KERNEL        ? "the kernel"
                       : function->space == DEVICE      ? "the __device__ function"
                       : function->space == HOST_DEVICE ? "the __host__ __device__ function"
                                                        : "the host function";
    const char *subject =
        function->is_lambda && function->space != HOST_DEVICE
            ? format("a lambda in %s code", function->space == HOST ? "host" : "device")
            : format("%s `%s`", kind, function->qualified_name);
    add_error(check->program, check->declaration->body, line, format("%s %s", subject, action),
              advice);
}

// The first token of the function's text that is this word, or NONE.
static size_t mention(const Check *check, const char *word) {
    const Source *source = check->program->source;
    size_t end = token_at(source, check->declaration->body)->partner;
    for (size_t at = check->declaration->parameters; at < end && at < source->count; at++)
        if (is(source, at, word)) return at;
    return NONE;
}

// The rewriter turns a launch into lambdas that name the kernel, on the line where it starts.
static bool is_launch(const Check *check, const Use *use) {
    const Source *source = check->program->source;
    for (size_t at = 0; check->function->is_lambda && at < source->count; at++) {
        if (!source->tokens[at].starts_launch || source->tokens[at].line != use->location.line)
            continue;
        if (use->target->space == KERNEL) return true; // perhaps by another name
        for (size_t name = at; name < source->count && !starts_launch(source, name); name++)
            if (is(source, name, use->target->name)) return is(source, name + 1, "< )");
    }
    return false;
}

static void check_launch(const Check *check, const Use *use) {
    const Symbol *target = use->target;
    for (const Declaration *each = look_up(&check->program->declarations, target->name); each;
         each = each->next_overload)
        if (each->space == KERNEL) return;
    add_error(
        check->program, check->declaration->body, use->location.line,
        format("`%s` is launched with <<<>>>, but it is not a kernel", target->qualified_name),
        target->space == HOST ? "Write __global__ before it."
                              : "Write __global__ in place of its other keywords.");
}

static void report_plain_call(const Check *check, const Symbol *kernel, int line) {
    report(check, line, format("calls the kernel `%s` without <<<>>>", kernel->qualified_name),
           check->function->space == HOST
               ? "A kernel is launched: name<<<blocks, threads>>>(arguments)."
               : "Move the work that both need into a __device__ function.");
}

void report_host_call(const Check *check, const Symbol *callee, int line) {
    const Source *source = check->program->source;
    const Token *name = token_at(source, callee->declaration->name_at);
    if (check->on_host) return; // nvcc only warns
    // The compiler calls memmove for some copies, and computes the length of a literal.
    size_t at = mention(check, callee->name);
    if (callee->full == callee->mangled && !callee->is_defined &&
        (at == NONE || (is(source, at, "strlen") && token_at(source, at + 2)->kind == QUOTED)))
        return;
    // Beside a container's constructor, its allocator and its destructor would only be noise.
    if (starts_with(callee->qualified_name, "std::allocator::")) return;
    if (callee->name[0] == '~' && check->program->error_count > check->earlier_errors) return;
    if (callee->is_lambda) {
        add_error(check->program, callee->declaration->body, callee->location.line,
                  format("this lambda is host code, but `%s` calls it on the device",
                         check->function->qualified_name),
                  "Write it as `[=] __device__ (...) {...}`, and build with --extended-lambda.");
        return;
    }
    const char *advice = known_advice(check, callee);
    if (!advice && !name->in_system_header)
        advice = format("Write __device__ before it (%s:%d), or __host__ __device__ if the host "
                        "calls it too.",
                        name->file, name->line);
    if (!advice && callee->declaration->is_constexpr)
        advice = "It is constexpr, so --expt-relaxed-constexpr allows it. Or keep its result in a "
                 "constexpr variable outside the function.";
    if (!advice)
        advice =
            "Call it on the host and pass the result in, or write a __device__ function of your "
            "own.";
    report(check, line, format("calls `%s`, which is a host function", callee->qualified_name),
           advice);
}

void report_host_variable(const Check *check, const Symbol *variable, int line) {
    if (mention(check, variable->name) == NONE) return;
    if (variable->declaration->is_constexpr && check->declaration->is_constexpr) return;
    const Declaration *written = variable->declaration;
    const char *advice = known_advice(check, variable);
    if (!advice && is_constant_value(check->program->source, written->start, written->name_at))
        advice = "Its value is only computed when the program runs. Write it as a number, or pass "
                 "it as an argument.";
    report(check, line, format("uses `%s`, which is a host variable", variable->qualified_name),
           advice ? advice : "Pass it as an argument, or declare it __constant__ or __device__.");
}

// `long atomicAdd<long, cusim::Types<int, float>, void>(long*, ...)`, from cusim/atomics.h.
static void report_atomic(const Check *check, const Symbol *atomic, int line) {
    const char *type = strchr(strstr(atomic->full, atomic->name), '<') + 1,
               *others = strstr(type, ", cusim::Types<");
    const char *types = strchr(others, '<') + 1;
    char *what = format("there is no %s for `%.*s`", atomic->name, (int)(others - type), type);
    const char *hint =
        starts_with(type, "unsigned long,") ? " size_t and uint64_t are unsigned long, which is "
                                              "another type than unsigned long long."
        : starts_with(type, "long,") ? " int64_t is long, which is another type than long long."
        : strstr(what, "volatile")   ? " Cast the volatile away."
                                     : " Use one of those, or build your own from atomicCAS.";
    add_error(check->program, check->declaration->body, line, what,
              format("It exists for %.*s.%s", (int)strcspn(types, ">"), types, hint));
}

// The use is on `line`, or in a function that the compiler wrote and that `line` calls.
static void check_device_use(const Check *check, const Use *use, int line) {
    Symbol *target = use->target;
    if (target->space == IMPLICIT && use->is_call && target->visitor != check->function) {
        target->visitor = check->function;
        for (size_t i = 0; i < target->use_count; i++)
            check_device_use(check, &target->uses[i], line);
    } else if (strcmp(target->name, "cusim_variable_length") == 0) {
        report(check, line, "has an array whose length is not known when it is compiled",
               "Give it a constant length, or pass a pointer to memory from cudaMalloc.");
    } else if (strcmp(target->name, "__cxa_allocate_exception") == 0) {
        report(check, line, "throws an exception", NO_EXCEPTIONS);
    } else if (check->function->is_lambda && mention(check, target->name) == NONE) {
        return; // a host lambda on the same line may be taken for this one
    } else if (target->space == HOST && !target->is_function) {
        report_host_variable(check, target, line);
    } else if (target->space == HOST && (use->is_call || mention(check, target->name) != NONE)) {
        report_host_call(check, target, line);
    } else if (target->space == KERNEL && use->is_call) {
        report_plain_call(check, target, line);
    }
}

static void check_host_use(const Check *check, const Use *use) {
    const Symbol *target = use->target;
    if (!use->is_call || target->is_lambda) return;
    if (target->space == KERNEL) report_plain_call(check, target, use->location.line);
    if (target->space == DEVICE)
        report(
            check, use->location.line,
            format("calls `%s`, which is a __device__ function", target->qualified_name),
            check->on_device
                ? KEEP_ON_DEVICE
                : "Declare it __host__ __device__ to have it on both sides. If the caller is meant "
                  "for the GPU, write __device__ or __global__ before that.");
}

// With __CUDA_ARCH__ each side has a body of its own, and a template may be made for one side only.
static bool is_same_on_both_sides(const Check *check) {
    return check->function->space == HOST_DEVICE && !strchr(check->function->full, '<') &&
           mention(check, "cusim_in_kernel") == NONE;
}

static void check_function(Program *program, const Symbol *function) {
    Check check = {program, function, function->declaration, program->error_count, false, false};
    bool on_both = is_same_on_both_sides(&check);
    check.on_host = on_both || function->space == HOST;
    check.on_device = on_both || function->space == DEVICE || function->space == KERNEL;
    for (const Use *use = function->uses; use < function->uses + function->use_count; use++) {
        const Symbol *target = use->target;
        if (!covers(check.declaration, use->location))
            continue; // inlined, from a function of any side
        if (!target->is_defined && strstr(target->full, ", cusim::Types<")) {
            report_atomic(&check, target, use->location.line);
        } else if (!target->is_defined && starts_with(target->name, "__shfl")) {
            report(&check, use->location.line,
                   format("gives `%s` something that is not a number", target->name),
                   "A shuffle moves one number: shuffle each member by itself.");
        } else if (target->is_function && target->space != UNKNOWN_SPACE &&
                   is_launch(&check, use)) {
            check_launch(&check, use);
        } else {
            if (check.on_device) check_device_use(&check, use, use->location.line);
            if (check.on_host) check_host_use(&check, use);
        }
    }
    if (!function->is_lambda || check.declaration->is_lambda) check_tokens(&check);
}

static void check_kernel(Program *program, const Declaration *kernel) {
    const Token *name = &program->source->tokens[kernel->name_at];
    int line = name->line;
    if (is(program->source, kernel->name_at - 1, "*") ||
        (name[-1].kind == WORD && !has_keyword(&program->declarations, kernel, "void auto type")))
        add_error(
            program, kernel->name_at, line, format("the kernel `%s` returns a value", kernel->name),
            "A kernel returns void. Let it store its result through a pointer to device memory.");
    if (kernel->is_member && !has_keyword(&program->declarations, kernel, "friend"))
        add_error(program, kernel->name_at, line,
                  format("the kernel `%s` is a member of a class", kernel->name),
                  "Move it out of the class, and pass it what it needs as arguments.");
}

void check_cross_space_calls(Program *program) {
    const Source *source = program->source;
    for (const Declaration *each = program->declarations.first; each; each = each->next)
        if (each->space == KERNEL) check_kernel(program, each);
    for (const Symbol *symbol = program->assembly.first; symbol; symbol = symbol->next) {
        const Declaration *declaration = symbol->declaration;
        if (symbol->is_defined && declaration && declaration->body != NONE &&
            !source->tokens[declaration->body].in_system_header)
            check_function(program, symbol);
    }
}
