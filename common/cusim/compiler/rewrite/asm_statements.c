/* Inline PTX. include/cusim/asm.h shows what an asm statement becomes. */
#include <ctype.h>
#include <string.h>

#include "ptx/syntax/parser.h"
#include "rewrite.h"

// Reads the string literals from `*at` on as one text. Of the escapes, only white space matters.
static char *read_strings(const Source *source, size_t *at) {
    Text text = {0};
    append_text(&text, "%s", "");
    for (; token_at(source, *at)->kind == QUOTED; ++*at) {
        const char *literal = text_at(source, *at), *end = literal + strlen(literal) - 1;
        const char *open = *literal == '"' ? literal : strchr(literal, '(');
        if (!open) continue;
        if (open > literal) end -= open - literal - 1; // a raw string ends with its tag
        for (const char *c = open + 1; c < end; c++) {
            bool is_escape = *c == '\\' && open == literal;
            append_bytes(&text, !is_escape ? c : *++c == 'n' ? "\n" : " ", 1);
        }
    }
    return text.bytes;
}

// What goes before an operand's expression. NULL for a constraint that is not simulated.
static const char *conversion_for(char letter, bool is_output) {
    int bits = letter == 'h' ? 16 : strchr("rf", letter) ? 32 : 64;
    if (!letter || !strchr("hrlnfd", letter)) return NULL;
    if (is_output) return format("(::cusim::Output%d)&", bits);
    if (strchr("fd", letter))
        return format("::cusim::bits_of<uint%d_t, %s>", bits, letter == 'f' ? "float" : "double");
    return format("(uint64_t)(uint%d_t)", bits);
}

// operands = (QUOTED "(" expression ")" ","?)*
// Turns each into an argument, and adds its letter to `kinds`. Returns the token after them.
static size_t rewrite_operands(Source *source, size_t at, Text *kinds) {
    while (token_at(source, at)->kind == QUOTED) {
        size_t first = at;
        const char *constraint = read_strings(source, &at);
        const char *letter = constraint + strspn(constraint, "=+&");
        const char *conversion = conversion_for(*letter, letter > constraint);
        if (!conversion || letter[1] || !is(source, at, "(")) {
            set_unsupported(source, first, "this constraint of an asm statement", constraint);
            return at;
        }
        append_text(kinds, "%c", *constraint == '+' ? toupper(*letter) : *letter);
        erase(source, first, at);
        replace(source, first, ", %s", conversion);
        at = skip(source, at);
        if (is(source, at, ",")) erase(source, at, at + 1), at++;
    }
    return at;
}

// Whether the function does little but run its asm statements, so that its caller's line says more.
static bool is_in_wrapper(const Source *source, size_t at) {
    size_t body = at;
    while (token_at(source, body - 1)->in_device_code)
        body--;
    size_t start = statement_start(source, body), end = source->tokens[body].partner;
    size_t statements = 0;
    for (size_t i = body; i < end; i++) {
        if (lambda_body(source, i) != NONE) return false;
        statements += is(source, i, "asm __asm __asm__") && !mentions(source, body, i, "else");
    }
    return statements == 1 && !mentions(source, start, body, "__global__ always_inline") &&
           !mentions(source, body, end, "for");
}

static void require_simulated(Source *source, size_t at, const PtxProgram *program,
                              RewriteOptions options) {
    if (program->unsupported) set_unsupported(source, at, "this PTX", program->unsupported);
    for (size_t i = 0; i < program->instruction_count; i++) {
        int needed = architecture_of(&program->instructions[i]);
        if (needed == ONLY_SM_90A ? options.capability == 90 && options.is_specific
                                  : options.capability >= needed)
            continue;
        const char *name = needed == ONLY_SM_90A ? "90a" : format("%d", needed);
        set_error(source, at,
                  format("`%1$s` needs sm_%2$s, and this build is for sm_%3$d. Build with "
                         "-gencode=arch=compute_%2$s,code=sm_%2$s, or put it under "
                         "#if __CUDA_ARCH__",
                         program->instructions[i].name, name, options.capability));
    }
}

// asm-statement = "asm" "volatile"? "(" QUOTED* (":" outputs (":" inputs (":" clobbers)?)?)? ")"
void rewrite_asm(Source *source, size_t at, RewriteOptions options) {
    size_t open = is(source, at + 1, "(") ? at + 1 : at + 2, next = open + 1;
    size_t close = token_at(source, open)->partner, output_count = 0;
    if (!is(source, open, "(") || close == NONE) return;
    const char *text = read_strings(source, &next);
    size_t text_end = next;
    if (text[strspn(text, " \n")] == '\0') { // it only restrains the optimizer
        erase(source, next, close);
        if (next < close) replace(source, next, "::: \"memory\"");
        return;
    }
    Text kinds = {0};
    append_text(&kinds, "%s", "");
    for (size_t colons = 0;
         is(source, next, ": ::") && (colons += strlen(text_at(source, next))) < 3;) {
        erase(source, next, next + 1);
        next = rewrite_operands(source, next + 1, &kinds);
        if (colons == 1) output_count = kinds.length;
    }
    PtxProgram program = parse_ptx(text, kinds.length);
    require_simulated(source, at, &program, options);
    erase(source, at, text_end);
    erase(source, next, close);
    replace(source, at,
            "do { static CusimAsm " HIDDEN_NAME "%1$zu = {%2$s, \"%3$s\", %4$zu, nullptr}; "
            "::cusim::run_asm<%5$zu>(&" HIDDEN_NAME "%1$zu, %6$s",
            at, string_literal(text), kinds.bytes, output_count, program.register_count,
            options.checks && is_in_wrapper(source, at) ? "__builtin_return_address(0)"
                                                        : "nullptr");
    replace(source, close, "); } while (0)");
}
