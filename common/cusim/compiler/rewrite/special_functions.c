/*
 * <cmath> defines special functions, such as Bessel's, in every program. Parsing their templates
 * is a third of the compiler's work on a small file, so they are erased unless one is used.
 */
#include <string.h>

#include "rewrite.h"

static bool is_in_special_functions(const Token *token) {
    return token->in_system_header &&
           (ends_with(token->file, "/bits/specfun.h") || strstr(token->file, "/tr1/"));
}

static bool names_special_function(const Source *source, size_t at) {
    static const char *const starts[] = {"assoc_l", "beta",    "comp_ellint", "cyl_",     "ellint_",
                                         "expint",  "hermite", "laguerre",    "legendre", "riemann",
                                         "sph_",    "airy_",   "hyperg",      "conf_hy",  "tr1"};
    const Token *token = &source->tokens[at];
    if (token->kind != WORD) return false;
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (*token->text == *starts[i] && starts_with(token->text, starts[i]))
            return is(source, at + 1, "( < ::") || is(source, at - 1, "::");
    return false;
}

void remove_special_functions(Source *source) {
    bool is_special = false;
    for (int erases = 0; erases <= 1; erases++)
        for (size_t at = 0; at < source->count; at++) {
            const Token *token = &source->tokens[at];
            if (at == 0 || token->file != token[-1].file)
                is_special = is_in_special_functions(token);
            if (erases && is_special) erase(source, at, at + 1);
            if (!erases && !is_special && names_special_function(source, at)) return;
        }
}
