#include "text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "memory.h"

void append_bytes(Text *text, const char *bytes, size_t length) {
    if (text->length + length >= text->capacity) {
        text->capacity = 2 * (text->length + length) + 1;
        text->bytes = reallocate(text->bytes, text->capacity);
    }
    if (length > 0) memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

static char *format_arguments(const char *pattern, va_list arguments) {
    char *string = NULL;
    if (vasprintf(&string, pattern, arguments) < 0) out_of_memory();
    return string;
}

char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char *string = format_arguments(pattern, arguments);
    va_end(arguments);
    return string;
}

void append_text(Text *text, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char *string = format_arguments(pattern, arguments);
    va_end(arguments);
    append_bytes(text, string, strlen(string));
    free(string);
}

bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

bool is_one_of(const char *word, const char *choices) {
    for (const char *at = choices; *word && (at = strchr(at, *word)); at++) {
        size_t same = 1;
        while (word[same] && word[same] == at[same])
            same++;
        bool is_whole = (at == choices || at[-1] == ' ') && (at[same] == ' ' || !at[same]);
        if (!word[same] && is_whole) return true;
    }
    return false;
}
