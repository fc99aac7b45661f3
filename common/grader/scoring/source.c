#include "source.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

// Known by its byte order mark or, without one, by the zeros in its first, ASCII, characters.
const char *wide_encoding(Text raw) {
    const char *b = raw.bytes;
    if (raw.length < 4) return NULL;
    if (memcmp(b, "\xff\xfe\0\0", 4) == 0) return "UTF-32LE";
    if (memcmp(b, "\0\0\xfe\xff", 4) == 0) return "UTF-32BE";
    if (memcmp(b, "\xff\xfe", 2) == 0 || (b[0] && !b[1] && b[2] && !b[3])) return "UTF-16LE";
    if (memcmp(b, "\xfe\xff", 2) == 0 || (!b[0] && b[1] && !b[2] && b[3])) return "UTF-16BE";
    return NULL;
}

// Unwanted sequences and what each becomes, which is never longer. The first that fits is taken.
static const char *const PLAINER[][2] = {{"\r\r\n", "\n"}, {"\r\n", "\n"},  {"\r", "\n"},
                                         {"\x1a", ""},     {"\ufeff", ""},  {"\u200b", ""},
                                         {"\u00a0", " "},  {"\u3000", " "}, {"\u202f", " "}};

static char *made_plain(char *text) {
    char *end = text;
    for (const char *at = text; *at;) {
        size_t i = 0;
        while (i < COUNT_OF(PLAINER) && !starts_with(at, PLAINER[i][0]))
            i++;
        if (i == COUNT_OF(PLAINER)) {
            *end++ = *at++;
        } else {
            end = mempcpy(end, PLAINER[i][1], strlen(PLAINER[i][1]));
            at += strlen(PLAINER[i][0]);
        }
    }
    *end = '\0';
    return text;
}

static char *read_plain(const char *path, const char **problem) {
    Text raw = read_file(path, LARGEST_SOURCE + 1);
    const char *encoding = wide_encoding(raw);
    if (!raw.bytes)
        *problem = format("it cannot be read: %s", strerror(errno));
    else if (raw.length > LARGEST_SOURCE)
        *problem = "it is larger than 512 KiB, which no answer needs";
    else if (encoding && !(raw = converted(raw, encoding, "UTF-8")).bytes)
        *problem = format("it starts as %s, but is damaged. Save it again, as UTF-8", encoding);
    else if (memchr(raw.bytes, 0, raw.length) || starts_with(raw.bytes, "%PDF") ||
             starts_with(raw.bytes, "{\\rtf"))
        *problem = "it is not plain text. Hand in the .cu file itself, saved by a code editor";
    else
        return made_plain(raw.bytes);
    return NULL;
}

char *read_course_file(const char *path) {
    const char *problem = NULL;
    char *text = read_plain(path, &problem);
    if (!text) refuse("%s: %s", path, problem);
    return text;
}

// Bytes of another encoding, such as CP949, can only be in comments and strings, where any
// character will do.
const char *read_source(const char *path, const char **problem) {
    char *text = read_plain(path, problem);
    for (char *at = text; at && *at; at += character_length(at))
        if (character_length(at) == 0) *at = '?';
    return text;
}

// Moves past the comment or the string at `at`, or else past one byte.
static const char *skip_piece(const char *at) {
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
    for (const char *at = *rest; *at; at = skip_piece(at)) {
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
    for (const char *at = source; *at; at = skip_piece(at))
        for (size_t i = 0; i < COUNT_OF(marks); i++)
            if (starts_with(at, marks[i][0])) {
                *line = line_at(source, at);
                return format("%s is %s", marks[i][0], marks[i][1]);
            }
    return NULL;
}

int line_of_function(const char *source, const char *function) {
    size_t length = strlen(function);
    for (const char *at = source; *at; at = skip_piece(at)) {
        bool starts_word = at == source || !(isalnum((unsigned char)at[-1]) || at[-1] == '_');
        if (starts_word && starts_with(at, function) &&
            at[length + strspn(at + length, " ")] == '(')
            return line_at(source, at);
    }
    return 1;
}
