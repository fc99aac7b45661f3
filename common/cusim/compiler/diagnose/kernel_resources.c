/* How much shared and constant memory a file's kernels have, and their __launch_bounds__. */
#include <stdlib.h>
#include <string.h>

#include "program.h"
#include "rewrite/rewrite.h"

enum { MAX_STATIC_SHARED_BYTES = 49152, MAX_CONSTANT_BYTES = 65536 };

/** A sum of variables that has a limit. */
typedef struct {
    size_t bytes, count;
    const Declaration *last; /**< In the file. */
    Text parts;
} Total;

static void add_to(Total *total, const Declaration *variable, size_t bytes) {
    total->bytes += bytes;
    append_text(&total->parts, "%s`%s` %zu", total->count++ ? ", " : "", variable->name, bytes);
    if (!total->last || variable->name_at > total->last->name_at) total->last = variable;
}

static void report_total(Program *program, const Total *total, char *what, const char *advice) {
    size_t at = total->last->name_at;
    add_error(program, at, program->source->tokens[at].line,
              total->count > 1 ? format("%s (%s)", what, total->parts.bytes) : what, advice);
}

// The size of what the rewriter declared in the place of a variable outside functions.
static size_t bytes_of(const Program *program, const char *prefix, const Declaration *variable) {
    char *name = format("%s%zu", prefix, variable->name_at);
    const Symbol *symbol = program->assembly.first;
    while (symbol && strcmp(symbol->name, name) != 0)
        symbol = symbol->next;
    return symbol ? symbol->bytes : 0;
}

static bool is_static_shared(const Program *program, const Declaration *variable) {
    return variable && has_keyword(&program->declarations, variable, "__shared__") &&
           !has_keyword(&program->declarations, variable, "extern");
}

// With checks, a shared variable has a key that is one byte longer. Without, it is thread-local.
static void add_if_shared(const Program *program, Total *total, const Use *use) {
    const Symbol *symbol = use->target;
    const Declaration *variable = symbol->declaration;
    size_t bytes = symbol->bytes;
    if (starts_with(symbol->name, SHARED_KEY)) {
        bytes--;
        size_t at = strtoul(symbol->name + strlen(SHARED_KEY), NULL, 10);
        for (variable = program->declarations.first; variable && variable->name_at != at;)
            variable = variable->next;
    } else if (symbol->is_thread_local) {
        const Declaration *each = look_up(&program->declarations, symbol->name);
        for (variable = NULL; each; each = each->next_overload)
            if (is_static_shared(program, each) && each->location.line <= use->location.line &&
                (!variable || each->location.line > variable->location.line))
                variable = each;
    } else if (is_static_shared(program, variable)) {
        bytes = bytes_of(program, SHARED_KEY, variable) - 1;
    }
    if (is_static_shared(program, variable) && bytes > 0) add_to(total, variable, bytes);
}

static void add_shared_of(const Program *program, Total *total, const Symbol *function) {
    for (const Use *use = function->uses; use < function->uses + function->use_count; use++) {
        Symbol *target = use->target;
        if (target->visitor == total || target->space == KERNEL) continue;
        target->visitor = total;
        if (target->is_function)
            add_shared_of(program, total, target);
        else
            add_if_shared(program, total, use);
    }
}

static void forget_visits(const Program *program) {
    for (Symbol *symbol = program->assembly.first; symbol; symbol = symbol->next)
        symbol->visitor = NULL;
}

static Total shared_of(const Program *program, const Symbol *kernel) {
    Total total = {0};
    add_shared_of(program, &total, kernel);
    forget_visits(program);
    return total;
}

void check_resources(Program *program) {
    for (const Symbol *kernel = program->assembly.first; kernel; kernel = kernel->next) {
        if (kernel->space != KERNEL) continue;
        Total shared = shared_of(program, kernel);
        if (shared.bytes > MAX_STATIC_SHARED_BYTES)
            report_total(program, &shared,
                         format("the kernel `%s` has %zu bytes of static __shared__ memory, and "
                                "a block may have 49152, which is 48 KiB",
                                kernel->qualified_name, shared.bytes),
                         "Use a smaller tile. For more, use `extern __shared__`, and raise its "
                         "limit with cudaFuncSetAttribute.");
    }
    Total constant = {0};
    for (const Declaration *each = program->declarations.first; each; each = each->next)
        if (each->space == DEVICE && has_keyword(&program->declarations, each, "__constant__"))
            add_to(&constant, each, bytes_of(program, HIDDEN_NAME, each));
    if (constant.bytes > MAX_CONSTANT_BYTES)
        report_total(program, &constant,
                     format("the file has %zu bytes of __constant__ memory, and it may have "
                            "65536, which is 64 KiB",
                            constant.bytes),
                     "Keep large tables in __device__ variables, or in memory from cudaMalloc.");
}

// The rewriter starts a kernel that has bounds with a call of `cusim::most_threads<128>`.
static size_t bound_of(const Symbol *kernel) {
    for (const Use *use = kernel->uses; use < kernel->uses + kernel->use_count; use++)
        if (strcmp(use->target->qualified_name, "cusim::most_threads") == 0)
            return strtoul(strchr(use->target->full, '<') + 1, NULL, 10);
    return 0;
}

static const Symbol *kernel_behind(Symbol *function) {
    if (function->space == KERNEL) return function;
    if (function->visitor) return NULL;
    function->visitor = function;
    const Symbol *found = NULL;
    for (size_t i = 0; i < function->use_count && !found; i++)
        if (function->uses[i].is_call) found = kernel_behind(function->uses[i].target);
    return found;
}

static bool is_in(const Assembly *assembly, const Symbol *function) {
    const Symbol *same = find_symbol(assembly, function->mangled);
    return same && same->is_defined;
}

// A launch that deduces a template's arguments has no address for its kernel. It is known by the
// function of the simulator's that runs its threads.
Text kernel_table(const Program *program, const Assembly *final) {
    Text table = {0};
    append_text(&table, "\t.section cusim_kernels,\"aw\"\n\t.p2align 3\n");
    for (Symbol *key = program->assembly.first; key; key = key->next) {
        bool runs_threads = key->location.in_simulator && key->is_address_taken;
        if ((key->space != KERNEL && !runs_threads) || !is_in(final, key)) continue;
        const Symbol *kernel = kernel_behind(key);
        forget_visits(program);
        if (!kernel || !kernel->is_defined) continue;
        Total shared = shared_of(program, kernel);
        append_text(&table, "\t.quad %s, %s, %zu, %zu\n", key->mangled,
                    is_in(final, kernel) ? kernel->mangled : "0", shared.bytes, bound_of(kernel));
    }
    return table;
}
