#include "source.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

// Moves past the comment or the string at `at`, or else past one byte.
static const char *skip_token(const char *at) {
    if (starts_with(at, "//")) return strchrnul(at, '\n');
    if (starts_with(at, "/*"))
        return strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 : strchr(at, 0);
    if (*at != '"') return at + 1;
    const char *end = at + 1;
    while (*end && *end != '"' && *end != '\n')
        end += *end == '\\' && end[1] ? 2 : 1;
    return *end == '"' ? end + 1 : at + 1;
}

const char *next_include(const char **rest) {
    for (const char *at = *rest; *at; at = skip_token(at)) {
        char name[256];
        int length = 0;
        if (*at != '#') continue;
        char line[320];
        snprintf(line, sizeof line, "%.*s", (int)strnlen(at, sizeof line - 1), at);
        if (sscanf(line, "# include \"%255[^\"]\"%n", name, &length) != 1 || length == 0) continue;
        *rest = at + length;
        return format("%s", name);
    }
    return NULL;
}

static int line_at(const char *source, const char *at) {
    int line = 1;
    while (source < at)
        line += *source++ == '\n';
    return line;
}

const char *find_typography(const char *source, int *line) {
    static const char *const marks[][2] = {
        {"\u201c", "a curly quote; type \" instead"}, {"\u201d", "a curly quote; type \" instead"},
        {"\u2018", "a curly quote; type ' instead"},  {"\u2019", "a curly quote; type ' instead"},
        {"\u2013", "a dash; type - instead"},         {"\u2014", "a dash; type -- instead"},
        {"\u2212", "a typeset minus; type - instead"}};
    for (const char *at = source; *at; at = skip_token(at))
        for (size_t i = 0; i < COUNT_OF(marks); i++)
            if (starts_with(at, marks[i][0])) {
                *line = line_at(source, at);
                return format("%s is %s", marks[i][0], marks[i][1]);
            }
    return NULL;
}

int line_of_function(const char *source, const char *function) {
    size_t length = strlen(function);
    for (const char *at = source; *at; at = skip_token(at)) {
        bool starts_word = at == source || !(isalnum((unsigned char)at[-1]) || at[-1] == '_');
        if (starts_word && starts_with(at, function) &&
            at[length + strspn(at + length, " ")] == '(')
            return line_at(source, at);
    }
    return 1;
}
