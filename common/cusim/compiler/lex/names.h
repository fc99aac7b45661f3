/* Interned strings, and sets and lists of names. */
#ifndef CUSIMCC_NAMES_H
#define CUSIMCC_NAMES_H

#include "base/hash_table.h"
#include "base/memory.h"
#include "base/text.h"

/** Returns the only copy of this string, so that equal strings are equal pointers. */
const char *intern(const char *bytes, size_t length);

/** A table whose keys are interned strings. */
void put_name(HashTable *table, const char *name, const void *value);
void *get_name(const HashTable *table, const char *name);

bool is_word_character(char c);

/** The text as a string literal of C. */
char *string_literal(const char *text);

#endif
