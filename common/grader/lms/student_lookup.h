/* Finding a student's row in a roster. A lookup returns the row, NOT_FOUND or AMBIGUOUS. */
#ifndef GRADER_STUDENT_LOOKUP_H
#define GRADER_STUDENT_LOOKUP_H

#include "grader/submissions/student.h"
#include "roster.h"

/** Call it once, after find_mark_columns() and before any lookup. */
void index_students(Roster *roster);

int find_student(const Roster *roster, const Student *student);

/** Finds the student who is in `row` of another export of the same course. */
int find_same_student(const Roster *roster, const Roster *other, int row);

#endif
