/* The exercises, as their exercise.ini files describe them. docs/teaching.md has the format. */
#ifndef GRADER_EXERCISES_H
#define GRADER_EXERCISES_H

#include "grader/support/support.h"

enum { MOST_EXERCISES = 128, MOST_CHECKS = 8, MOST_HINTS = 3, MOST_REREADS = 8 };

/** `make grade EXERCISES=FOLDER` makes this, from the top of the course, a link to the folder. */
#define PRIVATE_LINK "build/grader/private"

/** A section of a chapter. */
typedef struct {
    const char *heading, *link;
} Section;

typedef struct {
    const char *name, *title;
    int points;
    Section reread;
    bool is_hidden; /**< Students see nothing of it until grades are published. */
} Check;

typedef struct {
    const char *name, *title, *kind, *function;
    const char *chapter; /**< The folder of its step or project. */
    const char *folder;  /**< Its own. */
    const char *starter;
    int minutes, points;
    const char *hints[MOST_HINTS];
    Check checks[MOST_CHECKS];
    struct {
        const char *kind;
        Section section;
    } rereads[MOST_REREADS]; /**< What to reread after a finding of that kind. */
    int hint_count, check_count, reread_count;
} Exercise;

/** In the order in which a student takes them. */
extern Exercise exercises[MOST_EXERCISES];
extern size_t exercise_count;

/** Reads them all, and stops at a mistake in one. A folder without exercise.ini is none. */
void load_exercises(void);

/** Marks the exercises in a list such as "01,03-any-size". Stops at an entry that names none. */
void choose_exercises(const char *list, bool chosen[MOST_EXERCISES]);

/** The exercise that such a list names. Stops if it names several. */
const Exercise *one_exercise(const char *list);

/** The number of the exercise that a file's name stands for, in any letter case, or -1. */
int exercise_of_file(const char *name);

/** The number of the exercise that a misspelt name probably means, or -1. */
int exercise_like(const char *name);

#endif
