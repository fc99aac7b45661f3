/*
 * The symbols in a file's assembly. Without optimization, it records exactly which function uses
 * which symbol on which line, after overloads are resolved and templates are instantiated.
 */
#ifndef CUSIMCC_ASSEMBLY_H
#define CUSIMCC_ASSEMBLY_H

#include "lex/declarations.h"

typedef struct Symbol Symbol;

typedef struct {
    Symbol *target;
    Location location;
    bool is_call;
} Use;

struct Symbol {
    const char *mangled, *name; /**< Both are interned. A name is as declared: `min`. */
    const char *full;           /**< `float const& std::min<float>(float const&, float const&)` */
    const char *qualified_name; /**< For messages: `std::min`. */
    const char *owner;          /**< The class or namespace around it: `std`. */
    bool is_defined, is_function, is_thread_local, is_lambda, is_address_taken;
    bool starts_as_zeros; /**< For a const variable, this means that it is set at run time. */
    size_t bytes;         /**< Of a variable. */
    Location location;    /**< Of a function. */
    Use *uses;
    size_t use_count;
    Symbol *same_as, *next;

    // From find_execution_spaces().
    Space space;
    const Declaration *declaration; /**< Of a lambda, that of the enclosing function. */
    const void *visitor;            /**< The last search that visited it. */
};

typedef struct {
    Symbol *first;
    HashTable by_mangled_name;
} Assembly;

Assembly read_assembly(const char *path);

/** NULL if the file neither defines nor uses it. */
Symbol *find_symbol(const Assembly *assembly, const char *mangled);

#endif
