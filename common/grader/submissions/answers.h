/* Choosing the file that answers each exercise. docs/gradebook.md gives the rules. */
#ifndef GRADER_ANSWERS_H
#define GRADER_ANSWERS_H

#include "student.h"

/** Marks each exercise that a file of the student's clearly answers. */
void mark_handed_in(const Student *student, bool handed_in[MOST_EXERCISES]);

/**
 * Sets `files`, and records in `notes` which files were chosen and which were skipped. If a person
 * must choose, the exercise gets the result "not graded".
 */
void choose_answers(Student *student, bool is_homework);

#endif
