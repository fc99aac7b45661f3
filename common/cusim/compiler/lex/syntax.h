/*
 * The small part of C++'s syntax that cusimcc must recognize. There is no syntax tree: a function
 * takes a token's index and returns another, or NONE if the tokens have a different form.
 *
 * In the grammars, `x?` is optional, `x*` repeats, and `...` is any tokens with balanced brackets.
 */
#ifndef CUSIMCC_SYNTAX_H
#define CUSIMCC_SYNTAX_H

#include "tokens.h"

#define MEMORY_KEYWORDS "__device__ __constant__ __managed__ __shared__"
#define INTEGER_KEYWORDS "char short int long signed unsigned"

/** CUDA's approximate functions. The C library uses the same names internally. */
#define FAST_MATH_FUNCTIONS                                                                        \
    "__sinf __cosf __tanf __tanhf __sincosf __expf __exp10f __logf __log2f __log10f __powf"

/** Tokenizes the text, and collects the names of its types. */
Source read_source(Text text);

/** The first token of the range that is one of `choices`. It does not look inside brackets. */
size_t find(const Source *source, size_t first, size_t end, const char *choices);

/** Whether find() finds one. */
bool has(const Source *source, size_t first, size_t end, const char *choices);

/** Like has(), but it looks inside brackets too. */
bool mentions(const Source *source, size_t first, size_t end, const char *choices);

/** The first token of the declaration or statement that contains `at`. */
size_t statement_start(const Source *source, size_t at);

/** The token after the specifier that starts at `at`. */
size_t skip_specifier(const Source *source, size_t at);

/** For the `>` that ends template arguments, their `<`. */
size_t template_arguments_start(const Source *source, size_t at);

/** The comma or `end` after the argument that starts at `at`. NONE if that is ambiguous. */
size_t argument_end(const Source *source, size_t at, size_t end);

/** Whether the `(` after a declared name starts an initial value, as in `int count(N);`. */
bool starts_initializer(const Source *source, size_t open);

/** Whether the keyword at `at` belongs to a function or a lambda, and not to a variable. */
bool declares_function(const Source *source, size_t at);

/** For the `__global__` or `__device__` of a function with a body, the body's opening brace. */
size_t device_body(const Source *source, size_t at);

/** For the `[` that starts a lambda, the body's opening brace. */
size_t lambda_body(const Source *source, size_t at);

/** The name in the declaration of variables that starts at `at`, and the name after that one. */
size_t declared_name(const Source *source, size_t at, size_t end);
size_t next_declared_name(const Source *source, size_t name, size_t end);

/** Whether the variable is constant and is not an array. */
bool is_constant_value(const Source *source, size_t start, size_t name);

/** Whether a `<<<` starts at `at`. */
bool starts_launch(const Source *source, size_t at);

#endif
