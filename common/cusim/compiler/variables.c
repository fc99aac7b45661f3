/* Declarations of variables in device memory. include/cusim/variables.h shows what they become. */
#include <stdlib.h>

#include "rewrite.h"
#include "syntax.h"

#define UNUSED "__attribute__((unused))"

typedef struct {
    size_t start, end; /**< Its first token, and its semicolon. */
    bool is_shared, is_managed, is_constant, is_extern, is_static, is_local;
} Declaration;

// nvcc drops a variable that nothing uses.
static bool is_used(const Source *source, const Declaration *old, const char *name) {
    int depth = 0;
    for (size_t at = old->end; at < source->count && (depth >= 0 || !old->is_local); at++) {
        if (is(source, at, name)) return true;
        depth += is(source, at, "{") - is(source, at, "}");
    }
    return false;
}

// `hidden` now names the variable's type.
static char *shared_storage(const Source *source, const Declaration *old, size_t at,
                            const char *name, const char *hidden, RewriteOptions options) {
    Text text = {0};
    add_text(&text,
             " static_assert(__builtin_constant_p(sizeof(%s)), \"the length of a __shared__ "
             "array must be a constant. To choose it at the launch, write extern __shared__ "
             "and [], and give its bytes third in <<<>>>\");",
             hidden);
    if (options.checks)
        add_text(&text, " static char " SHARED_KEY "%zu[1 + %d * sizeof(%s)];", at,
                 is_used(source, old, name), hidden);
    else
        add_text(&text, " static thread_local %s %s __attribute__((aligned(128)));", hidden, name);
    return text.bytes;
}

// NULL where the storage itself has the name.
static char *shared_reference(const Declaration *old, size_t at, const char *name,
                              const char *hidden, RewriteOptions options) {
    const char *linkage = old->is_local ? "" : "static";
    if (old->is_extern)
        return formatted(" %s %s %s &%s " UNUSED " = *(%s *)cusim_dynamic_shared();", linkage,
                         old->is_local || options.checks ? "" : "thread_local", hidden, name,
                         hidden);
    if (!options.checks) return NULL;
    return formatted(" %s %s &%s " UNUSED " = ::cusim::shared<%s>(" SHARED_KEY "%zu, \"%s\");",
                     linkage, hidden, name, hidden, at, name);
}

// `hidden` now names the variable's initial value.
static char *new_variable(const Declaration *old, const char *name, const char *hidden,
                          RewriteOptions options) {
    const char *linkage = old->is_local ? "" : "static";
    if (old->is_extern) return formatted(" extern decltype(%s) &%s;", hidden, name);
    return formatted(" %s auto &%s " UNUSED " = ::cusim::variable(%s, \"%s\", %s, %d);",
                     options.relocatable && !old->is_static ? "" : linkage, name, hidden, name,
                     old->is_managed ? "CUSIM_MANAGED" : "CUSIM_DEVICE", old->is_constant);
}

// A lambda needs no capture for such a variable, but would for the reference. So it gets its own.
static void repeat_in_lambdas(Source *source, size_t at, const char *name, const char *reference) {
    for (int depth = 0; at < source->count && depth >= 0; at++) {
        depth += is(source, at, "{") - is(source, at, "}");
        if (!is(source, at, "[") || !is(source, at - 1, "= ( , { return")) continue;
        size_t body = skip(source, at);
        while (body < source->count && !is(source, body, "{ } ) ;"))
            body = skip(source, body);
        size_t end = token_at(source, body)->partner;
        if (!is(source, body, "{") || end == NONE || mentions(source, at, body, name) ||
            !mentions(source, body, end, name))
            continue;
        add_after(source, body, formatted("%s {", reference));
        add_after(source, end, formatted("}"));
    }
}

static void rewrite_specifiers(Source *source, const Declaration *old, size_t keyword) {
    for (size_t at = old->start; at < old->end; at = skip(source, at)) {
        if (is(source, at, MEMORY_KEYWORDS " static")) erase(source, at, at + 1);
        if (old->is_shared && is(source, at, "extern")) erase(source, at, at + 1);
        // Shared memory is well aligned anyway, and a typedef may not have alignas.
        if (old->is_shared && is(source, at, "alignas __attribute__"))
            erase(source, at, skip(source, at + 1));
    }
    replace(source, keyword,
            formatted(old->is_shared   ? "typedef"
                      : old->is_extern ? " "
                                       : "static"));
}

size_t rewrite_variables(Source *source, size_t at, RewriteOptions options) {
    Declaration old = {.start = statement_start(source, at), .end = at};
    while (old.end < source->count && !is(source, old.end, "; } )"))
        old.end = skip(source, old.end);
    size_t name = declared_name(source, at + 1, old.end < source->count ? old.end : source->count);
    if (!is(source, old.end, ";") || name == NONE) {
        set_error(source, at, "expected the declaration of a variable, with a ';' at its end");
        return at;
    }
    old.is_shared = has_word(source, old.start, name, "__shared__");
    old.is_managed = has_word(source, old.start, name, "__managed__");
    old.is_constant = has_word(source, old.start, name, "__constant__");
    old.is_extern = has_word(source, old.start, name, "extern");
    old.is_static = has_word(source, old.start, name, "static");
    old.is_local = source->tokens[at].in_device_code;
    if (old.is_local && !old.is_shared && !old.is_static && !old.is_extern)
        set_error(source, at,
                  "a __constant__, __device__ or __managed__ variable cannot be local: declare it "
                  "outside all functions, or drop the keyword");
    if (old.is_shared && !old.is_extern && is(source, name + 1, "[") && is(source, name + 2, "]"))
        set_error(
            source, at,
            "this __shared__ array has no length: give it one, or write extern __shared__ and "
            "give its bytes third in <<<>>>");
    if (has_word(source, old.start, name, "template"))
        set_error(source, at, "unsupported: the simulator does not have device variable templates (`template`).");
    if (old.is_shared && has_word(source, name, old.end, "="))
        set_error(source, at,
                  "a __shared__ variable cannot have an initial value: let one thread set "
                  "it, and call __syncthreads()");

    // A constant that may be needed while compiling stays where it is.
    bool is_constant = has_word(source, old.start, name, "constexpr") ||
                       is_constant_value(source, old.start, name);
    if (is_constant && !old.is_shared) {
        for (size_t i = at; i < name; i++)
            if (is(source, i, MEMORY_KEYWORDS)) erase(source, i, i + 1);
        return name;
    }

    rewrite_specifiers(source, &old, at);
    while (name != NONE) {
        char *written = spelling(source, name, name + 1),
             *hidden = formatted(HIDDEN_NAME "%zu", name);
        if (old.is_shared && !old.is_extern)
            add_after(source, old.end,
                      shared_storage(source, &old, name, written, hidden, options));
        char *reference = old.is_shared ? shared_reference(&old, name, written, hidden, options)
                                        : new_variable(&old, written, hidden, options);
        if (reference && old.is_local) repeat_in_lambdas(source, old.end, written, reference);
        if (reference) add_after(source, old.end, reference);
        replace(source, name, hidden);
        free(written);
        name = next_declared_name(source, name, old.end);
    }
    return old.end;
}
