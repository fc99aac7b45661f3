#include "assembly.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

char *__cxa_demangle(const char *mangled, char *buffer, size_t *length, int *status);

typedef struct {
    Assembly assembly;
    Symbol *last, *function;
    Location *files, location;
    size_t file_count;
    bool in_thread_section;
} Reader;

static const char *after_brackets(const char *at) {
    int parentheses = 0, others = 0; // a `<` or `>` in parentheses may be a comparison
    do {
        parentheses += (*at == '(') - (*at == ')');
        if (parentheses == 0) others += !!strchr("<{[", *at) - !!strchr(">}]", *at);
    } while (*++at && (parentheses > 0 || others > 0));
    return at;
}

// Removes the return type, the parameters and the template arguments from a demangled name.
static char *qualified_name_of(const char *at) {
    Text name = {0};
    append_text(&name, "%s", "");
    while (*at) {
        const char *end = at + 1;
        if (starts_with(at, "operator") && !is_word_character(at[8]) &&
            (name.length == 0 || name.bytes[name.length - 1] == ':')) {
            if (at[8] == ' ') return append_text(&name, "operator"), name.bytes; // new, or a cast
            end = at + 8 + (starts_with(at + 8, "()") ? 2 : strspn(at + 8, "+-*/%^&|~!=<>,[]"));
            append_bytes(&name, at, (size_t)(end - at));
            end += starts_with(end, " <");
        } else if (strchr("(<{[", *at)) {
            end = after_brackets(at);
            if (starts_with(at, "{lambda")) append_text(&name, "$_"); // as clang names lambdas
            if (*at == '(' && starts_with(end, " const")) end += strlen(" const");
            if (*at == '(' && (*end == '\0' || starts_with(end, " &") || starts_with(end, " vol")))
                break;
        } else if (*at == ' ') {
            name.bytes[name.length = 0] = '\0';
        } else if (*at != ':' || name.length > 0) {
            append_bytes(&name, at, 1);
        }
        at = end;
    }
    return name.bytes;
}

static void demangle(Symbol *symbol) {
    int status = 0;
    if (starts_with(symbol->mangled, "_Z"))
        symbol->full = __cxa_demangle(symbol->mangled, NULL, NULL, &status);
    // The demangler of gcc 12 fails on a lambda with `auto &...`, which every launch has.
    if (status != 0 && starts_with(symbol->mangled, "_ZZ") && strstr(symbol->mangled, "ENKUl"))
        symbol->full = format("{lambda}::operator()()");
    if (!symbol->full) symbol->full = symbol->mangled;
    const char *name = symbol->qualified_name = qualified_name_of(symbol->full), *owner = name;
    for (const char *colons; (colons = strstr(name, "::")); name = colons + 2)
        owner = name;
    symbol->name = intern(name, strlen(name));
    symbol->owner = intern(owner, owner == name ? 0 : strcspn(owner, ":"));
    if (!starts_with(symbol->owner, "$_")) return;
    symbol->is_lambda = strcmp(symbol->name, "operator()") == 0;
    // The demangler gives a lambda's copy constructor the name of the enclosing function.
    if (!symbol->is_lambda) symbol->name = symbol->owner;
}

Symbol *find_symbol(const Assembly *assembly, const char *mangled) {
    return get_name(&assembly->by_mangled_name, mangled);
}

// Moves `*cursor` past the next name that is not a register, number or local label.
static Symbol *next_symbol(Reader *reader, char **cursor) {
    for (char *at = *cursor; *at && *at != '#' && !starts_with(at, "//");) {
        char *start = at++;
        if (*start == '$' || !(is_word_character(*start) || strchr("%@.", *start))) continue;
        while (is_word_character(*at) || *at == '.')
            at++;
        if (isdigit((unsigned char)*start) || strchr("%@.", *start)) continue;
        *cursor = at;
        const char *mangled = intern(start, (size_t)(at - start));
        Symbol *symbol = find_symbol(&reader->assembly, mangled);
        if (symbol) return symbol;
        symbol = allocate_zeroed(1, sizeof *symbol);
        symbol->mangled = mangled;
        demangle(symbol);
        put_name(&reader->assembly.by_mangled_name, mangled, symbol);
        *(reader->last ? &reader->last->next : &reader->assembly.first) = symbol;
        return reader->last = symbol;
    }
    return NULL;
}

// .file 2 "path", or with clang .file 2 "folder" "path"
static void read_file_name(Reader *reader, char *rest) {
    size_t number = strtoul(rest, &rest, 10);
    char *between = strstr(rest, "\" \"");
    if (between) memset(between, '/', 3);
    const char *open = strchr(rest, '"'), *close = strrchr(rest, '"');
    if (open == close) return;
    while (reader->file_count <= number)
        APPEND(reader->files, reader->file_count, (Location){.file = ""});
    reader->files[number] = make_location(intern(open + 1, (size_t)(close - open - 1)), 0);
}

// .loc 2 17 5
static void read_location(Reader *reader, char *rest) {
    size_t number = strtoul(rest, &rest, 10);
    int line = (int)strtol(rest, NULL, 10);
    if (number >= reader->file_count || line == 0) return;
    reader->location = reader->files[number];
    reader->location.line = line;
    if (reader->function && !reader->function->location.line)
        reader->function->location = reader->location;
}

static void read_symbol_directive(Reader *reader, const char *directive, char *rest) {
    Symbol *symbol = *rest == '.' ? NULL : next_symbol(reader, &rest);
    if (!symbol) return;
    rest += strspn(rest, "\", ");
    symbol->starts_as_zeros |= strcmp(directive, ".comm") == 0;
    if (strcmp(directive, ".type") == 0)
        symbol->is_function = strstr(rest, "function") != NULL;
    else if (strcmp(directive, ".set") == 0)
        symbol->same_as = next_symbol(reader, &rest);
    else
        symbol->bytes = strtoul(rest, NULL, 10);
}

static void read_instruction(Reader *reader, bool is_call, char *rest) {
    Symbol *function = reader->function;
    for (Symbol *target; (target = next_symbol(reader, &rest));) {
        if (starts_with(target->mangled, "__tsan_")) continue;
        APPEND(function->uses, function->use_count, (Use){target, reader->location, is_call});
        target->is_function |= is_call;
        target->is_address_taken |= !is_call;
    }
}

static void read_label(Reader *reader, char *line) {
    Symbol *symbol = next_symbol(reader, &line);
    if (!symbol) return;
    symbol->is_defined = true;
    symbol->is_thread_local = reader->in_thread_section;
    reader->function = symbol->is_function ? symbol : NULL;
    reader->location = (Location){.file = ""};
}

static void read_line(Reader *reader, char *line) {
    bool is_indented = isspace((unsigned char)*line);
    char *word = line + strspn(line, " \t"), *rest = word + strcspn(word, " \t");
    if (rest == word || strchr("#/", *word)) return;
    if (*rest) *rest++ = '\0';
    if (*word != '.' && !is_indented)
        read_label(reader, word);
    else if (*word != '.' && reader->function)
        read_instruction(reader, is_one_of(word, "call callq bl jmp b"), rest);
    else if (strcmp(word, ".loc") == 0)
        read_location(reader, rest);
    else if (strcmp(word, ".file") == 0)
        read_file_name(reader, rest);
    else if (is_one_of(word, ".type .size .comm .set"))
        read_symbol_directive(reader, word, rest);
    else if (is_one_of(word, ".section .text .data .bss"))
        reader->in_thread_section = strstr(rest, ".tbss") != NULL;
}

Assembly read_assembly(const char *path) {
    Reader reader = {0};
    Text text = read_file(path, SIZE_MAX);
    char *rest = text.bytes;
    for (char *line; (line = strsep(&rest, "\n"));)
        read_line(&reader, line);
    free(text.bytes);
    free(reader.files);
    for (Symbol *symbol = reader.assembly.first; symbol; symbol = symbol->next)
        for (Use *use = symbol->uses; use < symbol->uses + symbol->use_count; use++)
            if (use->target->same_as) use->target = use->target->same_as;
    return reader.assembly;
}
