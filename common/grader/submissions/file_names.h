/* What the name of a file or of a person says, however a site, a browser or a Mac has spelt it. */
#ifndef GRADER_NAMES_H
#define GRADER_NAMES_H

#include "grader/support/encoding.h"
#include "grader/support/exercises.h"

bool is_archive_name(const char *name);
bool is_header_name(const char *name);

/** Such as `a.cu.bak`, `a - Copy.cu` or `old`. */
bool is_backup_name(const char *name);

/** A name that one student would give to a version of their work, such as `v2` or `final`. */
bool is_version_name(const char *name);

/** 2 for `a (2).cu`, `a-2.cu` or `a_v2`, more than any number for `a_final.cu`, and otherwise 0. */
int attempt_in(const char *name);

/** The name before a browser added `(1)` to it, or Canvas `-1`. */
const char *without_copy_number(const char *name);

/** The name without the endings of an archive or a source file. */
const char *stem_of(const char *name);

/** How plainly a name stands for an exercise, from least to most. */
typedef enum { OTHER_ENDING, MORE_WORDS, RESPELT } Likeness;

typedef struct {
    Likeness likeness;
    size_t count;       /**< Of the exercises that may be meant; 0 if it is no answer. */
    int meant[8];       /**< Their numbers. */
    const char *prefix; /**< What stands before the exercise's name, such as an ID. */
    bool is_backup;
} Meaning;

Meaning meaning_of(const char *name);

#endif
