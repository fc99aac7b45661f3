/* What `make homework` and `make hint` show a student. */
#ifndef GRADER_HOMEWORK_H
#define GRADER_HOMEWORK_H

#include "grader/submissions/student.h"

/** Copies the starters that `folder` lacks into it. A file that is there is never touched. */
void hand_out_starters(const char *folder, const bool *chosen);

/** The path of the answer in `folder`, which gets the starter if it has none. */
const char *answer_in(const char *folder, const Exercise *exercise);

/** Gives results to what is not started, and to what has not changed since it was remembered. */
void recall_results(Student *student);

/** Prints a line for each exercise, and then what to do next. Remembers passes and starters. */
void print_progress(const Student *student);

/** Prints the hints seen so far, and one more. */
void print_next_hint(const char *name);

void print_exercise_list(const bool *chosen);

#endif
