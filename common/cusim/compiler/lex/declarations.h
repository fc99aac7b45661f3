/* The functions and variables that a file declares, with the execution space of each. */
#ifndef CUSIMCC_DECLARATIONS_H
#define CUSIMCC_DECLARATIONS_H

#include "syntax.h"

typedef enum {
    UNKNOWN_SPACE,
    HOST,
    DEVICE,
    HOST_DEVICE,
    KERNEL,
    IMPLICIT /**< A function that the compiler generated. It runs where its caller runs. */
} Space;

typedef struct {
    const char *file; /**< Interned, and without folders, which a compiler spells in many ways. */
    int line;
    bool in_simulator; /**< The file is one of the simulator's headers. */
} Location;

typedef struct Declaration {
    const char *name; /**< Interned. */
    size_t start, end;
    size_t name_at, parameters, body; /**< Each is NONE if the declaration lacks it. */
    size_t scope;                     /**< The opening brace of a namespace or class, or NONE. */
    Location location;                /**< Of its first token. */
    int last_line;
    Space space;
    bool is_constexpr, is_lambda, is_member, is_class;
    struct Declaration *next, *next_overload;
} Declaration;

typedef struct {
    const Source *source;
    Declaration *first;
    HashTable by_name;
} Declarations;

Location make_location(const char *path, int line);

/** Parses the next declaration of a scope whose closing brace is `limit`. */
Declaration parse_declaration(const Source *source, size_t start, size_t limit);

Declarations find_declarations(const Source *source);

/** The first declaration of an interned name, or NULL. `next_overload` leads to the others. */
Declaration *look_up(const Declarations *all, const char *name);

/** Whether the location is on one of the declaration's lines. */
bool covers(const Declaration *declaration, Location location);

/** Whether one of `keywords` stands before the declaration's name. */
bool has_keyword(const Declarations *all, const Declaration *declaration, const char *keywords);

#endif
