#include "text_file.h"

#include <errno.h>
#include <string.h>

#include "encoding.h"
#include "support.h"

// Line endings, invisible characters and unusual spaces. No replacement is longer than what it
// replaces, so the text can be changed in place.
static const char *const REPLACEMENTS[][2] = {{"\r\r\n", "\n"}, {"\r\n", "\n"},  {"\r", "\n"},
                                              {"\x1a", ""},     {"\ufeff", ""},  {"\u200b", ""},
                                              {"\u00a0", " "},  {"\u3000", " "}, {"\u202f", " "}};

static char *clean_whitespace(char *text) {
    char *end = text;
    for (const char *at = text; *at;) {
        size_t i = 0;
        while (i < COUNT_OF(REPLACEMENTS) && !starts_with(at, REPLACEMENTS[i][0]))
            i++;
        if (i == COUNT_OF(REPLACEMENTS)) {
            *end++ = *at++;
        } else {
            end = mempcpy(end, REPLACEMENTS[i][1], strlen(REPLACEMENTS[i][1]));
            at += strlen(REPLACEMENTS[i][0]);
        }
    }
    *end = '\0';
    return text;
}

static char *read_text(const char *path, const char **problem) {
    Text text = read_file(path, LARGEST_SOURCE + 1);
    const char *utf16 = text.bytes ? declared_encoding(text) : NULL;
    if (!text.bytes)
        *problem = format("it cannot be read: %s", strerror(errno));
    else if (text.length > LARGEST_SOURCE)
        *problem = "it is larger than 512 KiB, which no answer needs";
    else if (utf16 && !(text = convert(text, utf16, "UTF-8")).bytes)
        *problem = format("it starts as %s, but is damaged. Save it again, as UTF-8", utf16);
    else if (memchr(text.bytes, 0, text.length) || starts_with(text.bytes, "%PDF") ||
             starts_with(text.bytes, "{\\rtf"))
        *problem = "it is not plain text. Hand in the .cu file itself, saved as UTF-8";
    else
        return clean_whitespace(text.bytes);
    return NULL;
}

char *read_course_file(const char *path) {
    const char *problem = NULL;
    char *text = read_text(path, &problem);
    if (!text) refuse("%s: %s", path, problem);
    return text;
}

// Bytes that are not UTF-8 can only be in comments and strings, so they need no decoding.
const char *read_source(const char *path, const char **problem) {
    char *text = read_text(path, problem);
    for (char *at = text; at && *at; at += character_length(at))
        if (character_length(at) == 0) *at = '?';
    return text;
}
