/* Declarations of variables in device memory. include/cusim/variables.h shows what they become. */
#include "rewrite.h"

typedef struct {
    size_t start, semicolon;
    size_t scope_end; /**< The end of its block, or of the file. */
    bool is_shared, is_managed, is_constant, is_extern, is_static, is_local;
} Statement;

// Whether a `case` or a `goto` may jump past the statement, into its scope.
static bool may_be_skipped(const Source *source, const Statement *statement) {
    if (!statement->is_local) return false;
    for (size_t at = statement->start; token_at(source, at)->in_device_code; at--)
        if (is(source, at, "goto")) return true;
    return has(source, statement->semicolon, statement->scope_end, "case default");
}

// A lambda can use a shared variable without capturing it, but would have to capture the
// reference. So each lambda that uses the name declares the reference again.
static void repeat_in_lambdas(Source *source, const Statement *statement, const char *name,
                              const char *reference) {
    for (size_t at = statement->semicolon; at < statement->scope_end; at++) {
        size_t body = lambda_body(source, at), end = token_at(source, body)->partner;
        if (body == NONE || mentions(source, at, body, name) || !mentions(source, body, end, name))
            continue;
        add_after(source, body, "%s {", reference);
        add_after(source, end, "}");
    }
}

// Makes `name` stand for the expression `object`. Usually that takes a reference. But C++ forbids
// a jump past one, and then each use of the name is replaced by the expression, which is slower.
static void bind_name(Source *source, const Statement *statement, const char *specifiers,
                      const char *name, const char *object) {
    if (may_be_skipped(source, statement)) {
        for (size_t at = statement->semicolon; at < statement->scope_end; at++)
            if (text_at(source, at) == name && !is(source, at - 1, ". -> ::"))
                replace(source, at, "(%s)", object);
        return;
    }
    const char *reference = format(" %s auto &%s __attribute__((unused)) = %s;",
                                   statement->is_local ? "" : specifiers, name, object);
    if (statement->is_local) repeat_in_lambdas(source, statement, name, reference);
    add_after(source, statement->semicolon, "%s", reference);
}

// The original declaration has become a typedef of `type`.
static void declare_shared(Source *source, const Statement *statement, size_t at, const char *type,
                           RewriteOptions options) {
    const char *name = text_at(source, at);
    size_t end = statement->semicolon;
    const char *specifiers = options.checks ? "static" : "static thread_local";
    if (statement->is_extern) {
        bind_name(source, statement, specifiers, name,
                  format("*(%s *)cusim_dynamic_shared()", type));
        return;
    }
    add_after(source, end,
              " static_assert(__builtin_constant_p(sizeof(%s)), \"the length of a __shared__ "
              "array must be a constant. To choose it at the launch, write extern __shared__ "
              "and [], and give its bytes third in <<<>>>\");",
              type);
    if (!source->shares_by_runtime) {
        add_after(source, end, " static thread_local %s %s __attribute__((aligned(128)));", type,
                  name);
        return;
    }
    // The key's size tells diagnose/ the variable's size. As with nvcc, an unused one counts as 0.
    add_after(source, end, " static char " SHARED_KEY "%zu[1 + %d * sizeof(%s)];", at,
              mentions(source, end, statement->scope_end, name), type);
    bind_name(source, statement, specifiers, name,
              format("::cusim::shared<%s>(" SHARED_KEY "%zu, \"%s\")", type, at, name));
}

// The original declaration has become a variable `initial`, which holds the initial value.
static void declare_global(Source *source, const Statement *statement, const char *name,
                           const char *initial, RewriteOptions options) {
    if (statement->is_extern)
        add_after(source, statement->semicolon, " extern decltype(%s) &%s;", initial, name);
    else
        bind_name(source, statement, options.relocatable && !statement->is_static ? "" : "static",
                  name,
                  format("::cusim::variable(%s, \"%s\", %s, %d)", initial, name,
                         statement->is_managed ? "CUSIM_MANAGED" : "CUSIM_DEVICE",
                         statement->is_constant));
}

static void rewrite_specifiers(Source *source, const Statement *statement, size_t keyword) {
    for (size_t at = statement->start; at < statement->semicolon; at = skip(source, at)) {
        if (is(source, at, MEMORY_KEYWORDS " static")) erase(source, at, at + 1);
        if (statement->is_shared && is(source, at, "extern")) erase(source, at, at + 1);
        // A typedef cannot have alignas, and shared memory is well aligned anyway.
        if (statement->is_shared && is(source, at, "alignas __attribute__"))
            erase(source, at, skip(source, at + 1));
    }
    replace(source, keyword,
            statement->is_shared   ? "typedef"
            : statement->is_extern ? " "
                                   : "static");
}

static void check_statement(Source *source, const Statement *statement, size_t at, size_t name) {
    if (statement->is_local && !statement->is_shared && !statement->is_static &&
        !statement->is_extern)
        set_error(source, at,
                  "a __constant__, __device__ or __managed__ variable cannot be local: declare it "
                  "outside all functions, or drop the keyword");
    if (statement->is_shared && !statement->is_extern && is(source, name + 1, "[") &&
        is(source, name + 2, "]"))
        set_error(source, at,
                  "this __shared__ array has no length: give it one, or write extern __shared__ "
                  "and give its bytes third in <<<>>>");
    if (is(source, statement->start, "template"))
        set_unsupported(source, at, "variable templates in device memory", text_at(source, name));
    if (statement->is_shared && has(source, name, statement->semicolon, "="))
        set_error(source, at,
                  "a __shared__ variable cannot have an initial value: let one thread set "
                  "it, and call __syncthreads()");
}

// statement = specifier* keyword specifier* declarator ("," declarator)* ";"
size_t rewrite_variables(Source *source, size_t at, RewriteOptions options) {
    size_t start = statement_start(source, at), end = find(source, at, NONE, "; } )");
    size_t name = declared_name(source, at + 1, end);
    if (!is(source, end, ";") || name == NONE) {
        set_error(source, at, "expected the declaration of a variable, with a ';' at its end");
        return at;
    }
    Statement statement = {.start = start,
                           .semicolon = end,
                           .scope_end = find(source, end, NONE, "}"),
                           .is_shared = has(source, start, name, "__shared__"),
                           .is_managed = has(source, start, name, "__managed__"),
                           .is_constant = has(source, start, name, "__constant__"),
                           .is_extern = has(source, start, name, "extern"),
                           .is_static = has(source, start, name, "static"),
                           .is_local = source->tokens[at].in_device_code};
    if (!statement.is_local || statement.scope_end == NONE) statement.scope_end = source->count;
    check_statement(source, &statement, at, name);

    // A constant may be needed at compile time, so it stays an ordinary variable.
    bool is_constant =
        has(source, start, name, "constexpr") || is_constant_value(source, start, name);
    if (is_constant && !statement.is_shared) {
        for (size_t i = at; i < name; i++)
            if (is(source, i, MEMORY_KEYWORDS)) erase(source, i, i + 1);
        return name;
    }

    rewrite_specifiers(source, &statement, at);
    for (; name != NONE; name = next_declared_name(source, name, end)) {
        const char *hidden = format(HIDDEN_NAME "%zu", name);
        if (statement.is_shared)
            declare_shared(source, &statement, name, hidden, options);
        else
            declare_global(source, &statement, text_at(source, name), hidden, options);
        replace(source, name, "%s", hidden);
    }
    return end;
}
