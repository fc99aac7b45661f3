#include <string.h>
#include <utf8proc.h>
#include <wchar.h>

#include "support.h"

enum { WIDEST_LINE = 400, SOFT_HYPHEN = 0xad };

static size_t read_character(const char *text, int32_t *character) {
    ssize_t length = utf8proc_iterate((const uint8_t *)text, (ssize_t)strnlen(text, 4), character);
    return length > 0 ? (size_t)length : 0;
}

size_t character_length(const char *text) {
    return read_character(text, &(int32_t){0});
}

char *printable(const char *text, bool keep_newlines) {
    char *clean = format("%s", text), *end = clean;
    while (*text) {
        int32_t character = 0;
        size_t length = read_character(text, &character);
        bool is_control = utf8proc_category(character) == UTF8PROC_CATEGORY_CC;
        if (length > 0 && (!is_control || (character == '\n' && keep_newlines)))
            end = mempcpy(end, text, length);
        else
            *end++ = character == '\t' ? ' ' : '?';
        text += length > 0 ? length : 1;
    }
    *end = '\0';
    return clean;
}

const char *first_lines(const char *text, int lines) {
    const char *start = "";
    for (char *rest = format("%s", text); rest && *rest && lines > 0; lines--)
        start = format("%s%s%.*s", start, *start ? "\n" : "", WIDEST_LINE, strsep(&rest, "\n"));
    return start;
}

const char *composed(const char *text) {
    const char *result = (char *)utf8proc_NFC((const uint8_t *)text);
    return result ? result : text;
}

const char *normalized(const char *text) {
    const char *result = (char *)utf8proc_NFKC((const uint8_t *)text);
    return result ? result : text;
}

// Everything but letters, marks and numbers becomes a soft hyphen, which UTF8PROC_IGNORE removes.
static int32_t keep_alphanumeric(int32_t character, void *unused) {
    (void)unused;
    static const wchar_t stroked[] = L"øłđı"; // Unicode does not count these as accented letters
    const wchar_t *found = wcschr(stroked, utf8proc_tolower(character));
    if (found) return "oldi"[found - stroked];
    return strchr("LMN", *utf8proc_category_string(character)) ? character : SOFT_HYPHEN;
}

const char *folded(const char *text) {
    uint8_t *key = NULL;
    utf8proc_map_custom((const uint8_t *)text, 0, &key,
                        UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                            UTF8PROC_STRIPMARK | UTF8PROC_IGNORE,
                        keep_alphanumeric, NULL);
    return key ? (char *)key : folded(printable(text, false));
}
