#include "parser.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "opcodes.h"

#define SPECIAL_NAME(name, value) name,
static const char *const SPECIAL_NAMES[] = {PTX_SPECIAL_REGISTERS(SPECIAL_NAME)};

enum { MAX_REGISTERS = 4096, MAX_DEPTH = 64 };

/** A declared register, a label, or a branch to a label. */
typedef struct {
    const char *name;
    size_t number; /**< Of the register, or of the instruction. */
    bool is_predicate;
} Name;

typedef struct {
    Name *items;
    size_t count;
} Names;

typedef struct {
    const char *at;
    size_t zero; /**< A register that holds 0. */
    unsigned depth;
    PtxProgram program;
    Names registers, labels, branches;
} Parser;

// After an error the parser sees only the end of the text.
static void refuse(Parser *parser, const char *word) {
    if (!parser->program.unsupported)
        parser->program.unsupported = *word ? word : format("%.12s", parser->at);
    parser->at = "";
}

static char peek(Parser *parser) {
    for (;; parser->at++) {
        if (starts_with(parser->at, "//")) parser->at += strcspn(parser->at, "\n");
        if (starts_with(parser->at, "/*") && strstr(parser->at, "*/"))
            parser->at = strstr(parser->at, "*/") + 1;
        else if (!isspace((unsigned char)*parser->at))
            return *parser->at;
    }
}

static bool accept(Parser *parser, const char *text) {
    bool is_next = peek(parser) && starts_with(parser->at, text);
    if (is_next) parser->at += strlen(text);
    return is_next;
}

static void expect(Parser *parser, const char *text) {
    if (!accept(parser, text)) refuse(parser, "");
}

// word = (letter | digit | "_" | "$" | "%" | "." | "::" | "%=")*      "%%" stands for "%".
static const char *read_word(Parser *parser) {
    if (peek(parser) == '%' && parser->at[1] == '%') parser->at++;
    const char *start = parser->at, *end = start;
    while (starts_with(end, "::") || isalnum((unsigned char)*end) || (*end && strchr("_$%.", *end)))
        end += starts_with(end, "::") || starts_with(end, "%=") ? 2 : 1;
    parser->at = end;
    return format("%.*s", (int)(end - start), start);
}

static size_t new_register(Parser *parser, uint64_t value) {
    PtxProgram *program = &parser->program;
    if (program->register_count > MAX_REGISTERS) refuse(parser, "");
    APPEND(program->initial_values, program->register_count, value);
    return program->register_count - 1;
}

static const Name *find_name(const Names *names, const char *word) {
    for (size_t i = names->count; i-- > 0;)
        if (strcmp(names->items[i].name, word) == 0) return &names->items[i];
    return NULL;
}

static uint64_t read_constant(Parser *parser, size_t level);

// primary = ("-" | "~") primary | "(" constant ")" | integer | "0f" hex | "0d" hex
static uint64_t read_primary(Parser *parser) {
    uint64_t value = 0;
    if (++parser->depth > MAX_DEPTH) {
        refuse(parser, "");
    } else if (accept(parser, "-")) {
        value = -read_primary(parser);
    } else if (accept(parser, "~")) {
        value = ~read_primary(parser);
    } else if (accept(parser, "(")) {
        value = read_constant(parser, 0);
        expect(parser, ")");
    } else {
        const char *word = read_word(parser);
        int base = *word != '0' || !word[1]  ? 0
                   : strchr("fFdD", word[1]) ? 16
                   : word[1] == 'b'          ? 2
                                             : 0;
        char *end = NULL;
        value = strtoull(base ? word + 2 : word, &end, base);
        if (end == word || !strchr("U", *end)) refuse(parser, word);
    }
    parser->depth--;
    return value;
}

static uint64_t apply(char sign, uint64_t x, uint64_t y) {
    switch (sign) {
    case '|':
        return x | y;
    case '^':
        return x ^ y;
    case '&':
        return x & y;
    case '<':
        return x << y % 64;
    case '>':
        return x >> y % 64;
    case '+':
        return x + y;
    case '-':
        return x - y;
    default:
        return x * y;
    }
}

// constant = primary (operator primary)*, with C's order of precedence
static uint64_t read_constant(Parser *parser, size_t level) {
    static const char *const signs[] = {"|", "^", "&", "<>", "+-", "*"};
    if (level == COUNT_OF(signs)) return read_primary(parser);
    uint64_t value = read_constant(parser, level + 1);
    for (char sign; (sign = peek(parser)) && strchr(signs[level], sign);) {
        parser->at += 1 + (strchr("<>", sign) && parser->at[1] == sign);
        value = apply(sign, value, read_constant(parser, level + 1));
    }
    return value;
}

// A decimal such as 0.5 takes the precision of its instruction.
static bool read_decimal(Parser *parser, const PtxInstruction *instruction, uint64_t *bits) {
    if (parser->at[strspn(parser->at, "-0123456789")] != '.') return false;
    double wide = strtod(parser->at, (char **)&parser->at);
    float narrow = (float)wide;
    if (instruction->types[0].bits == 64)
        memcpy(bits, &wide, sizeof wide);
    else
        memcpy(bits, &narrow, sizeof narrow);
    return true;
}

static size_t find_register(Parser *parser, const char *word, Operand *operand) {
    const Name *declared = find_name(&parser->registers, word);
    if (declared) {
        operand->is_predicate = declared->is_predicate;
        return declared->number;
    }
    if (strcmp(word, "_") == 0) return new_register(parser, 0);
    if (strcmp(word, "WARP_SZ") == 0) return new_register(parser, 32);
    for (size_t i = 0; i < COUNT_OF(SPECIAL_NAMES); i++) {
        if (strcmp(word, SPECIAL_NAMES[i]) != 0) continue;
        size_t number = new_register(parser, 0);
        APPEND(parser->program.specials, parser->program.special_count,
               (SpecialRegister){number, i});
        return number;
    }
    size_t number =
        *word == '%' && isdigit((unsigned char)word[1]) ? strtoul(word + 1, NULL, 10) : SIZE_MAX;
    if (number >= parser->program.operand_count) refuse(parser, word);
    return number < parser->program.operand_count ? number : parser->zero;
}

// scalar = "%" number | name | special-register | "_" | decimal | constant
static size_t read_scalar(Parser *parser, const PtxInstruction *instruction, Operand *operand) {
    char first = peek(parser);
    if (!isdigit((unsigned char)first) && !strchr("-~(", first))
        return find_register(parser, read_word(parser), operand);
    uint64_t value = 0;
    if (!read_decimal(parser, instruction, &value)) value = read_constant(parser, 0);
    return new_register(parser, value);
}

static void read_list(Parser *parser, const PtxInstruction *instruction, Operand *operand,
                      const char *separator) {
    do {
        size_t number = read_scalar(parser, instruction, operand);
        APPEND(operand->registers, operand->count, number);
    } while (accept(parser, separator));
}

// operand = "!"? scalar ("|" scalar)? | vector | "[" scalar ("+" scalar)? ("," vector)? "]"
// vector  = "{" scalar ("," scalar)* "}"
static Operand read_operand(Parser *parser, const PtxInstruction *instruction) {
    Operand operand = {.offset = parser->zero, .is_negated = accept(parser, "!")};
    bool is_address = accept(parser, "[");
    if (is_address || peek(parser) != '{') read_list(parser, instruction, &operand, "|");
    if (is_address && (accept(parser, "+") || peek(parser) == '-'))
        operand.offset = read_scalar(parser, instruction, &operand);
    if (is_address ? accept(parser, ",") : operand.count == 0) {
        operand.is_vector = true;
        expect(parser, "{");
        read_list(parser, instruction, &operand, ",");
        expect(parser, "}");
    }
    if (is_address) expect(parser, "]");
    return operand;
}

// declaration = ".reg" type name ("<" count ">")? ("," name ("<" count ">")?)* ";"
static void read_declaration(Parser *parser) {
    bool is_predicate = strcmp(read_word(parser), ".pred") == 0;
    do {
        const char *name = read_word(parser);
        bool is_series = accept(parser, "<");
        size_t count = is_series ? read_primary(parser) : 1;
        if (is_series) expect(parser, ">");
        for (size_t i = 0; i < count && *parser->at; i++)
            APPEND(parser->registers.items, parser->registers.count,
                   (Name){is_series ? format("%s%zu", name, i) : name, new_register(parser, 0),
                          is_predicate});
    } while (accept(parser, ","));
    expect(parser, ";");
}

// statement = "{" | "}" | declaration | label ":" | ("@" operand)? name operands ";"
static void read_statement(Parser *parser) {
    PtxProgram *program = &parser->program;
    if (accept(parser, "{") || accept(parser, "}") || accept(parser, ";")) return;
    if (accept(parser, ".reg")) return read_declaration(parser);
    PtxInstruction instruction = {0};
    if (accept(parser, "@")) instruction.guard = read_operand(parser, &instruction);
    instruction.name = read_word(parser);
    if (accept(parser, ":")) {
        APPEND(parser->labels.items, parser->labels.count,
               (Name){instruction.name, program->instruction_count, false});
        return;
    }
    if (!decode_name(&instruction)) return refuse(parser, instruction.name);
    if (instruction.opcode == OP_bra)
        APPEND(parser->branches.items, parser->branches.count,
               (Name){read_word(parser), program->instruction_count, false});
    else if (peek(parser) != ';')
        do {
            Operand operand = read_operand(parser, &instruction);
            instruction.operands[instruction.operand_count++] = operand;
        } while (instruction.operand_count < MAX_OPERANDS && accept(parser, ","));
    if (!accept(parser, ";") || !has_right_operands(&instruction)) refuse(parser, instruction.name);
    APPEND(program->instructions, program->instruction_count, instruction);
}

PtxProgram parse_ptx(const char *text, size_t operand_count) {
    Parser parser = {.at = text, .program.operand_count = operand_count};
    for (size_t i = 0; i <= operand_count; i++)
        parser.zero = new_register(&parser, 0);
    while (peek(&parser))
        read_statement(&parser);
    for (size_t i = 0; i < parser.branches.count; i++) {
        const Name *branch = &parser.branches.items[i];
        const Name *label = find_name(&parser.labels, branch->name);
        if (!label) refuse(&parser, branch->name);
        if (label) parser.program.instructions[branch->number].target = label->number;
    }
    return parser.program;
}
