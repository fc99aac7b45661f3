#include "names.h"

#include <ctype.h>
#include <string.h>

const char *intern(const char *bytes, size_t length) {
    static HashTable strings;
    length = strnlen(bytes, length);
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = hash_combine(hash, (unsigned char)bytes[i]);
    char *string = NULL;
    for (; (string = hash_table_get(&strings, hash)); hash++) // two strings may share a hash
        if (strncmp(string, bytes, length) == 0 && string[length] == '\0') return string;
    string = memcpy(allocate_zeroed(length + 1, 1), bytes, length);
    hash_table_put(&strings, hash, string);
    return string;
}

void put_name(HashTable *table, const char *name, const void *value) {
    hash_table_put(table, (uintptr_t)name, (void *)value);
}

void *get_name(const HashTable *table, const char *name) {
    return hash_table_get(table, (uintptr_t)name);
}

bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

char *string_literal(const char *text) {
    Text literal = {0};
    append_text(&literal, "\"");
    for (; *text; text++)
        append_text(&literal,
                    isprint((unsigned char)*text) && !strchr("\"\\?", *text) ? "%c" : "\\%03o",
                    (unsigned char)*text);
    append_text(&literal, "\"");
    return literal.bytes;
}
