/* Working out which student each file under the given paths belongs to. */
#ifndef GRADER_FIND_STUDENTS_H
#define GRADER_FIND_STUDENTS_H

#include "student.h"

/** What each path is known to hold. */
typedef enum { ANYTHING, ONE_STUDENT, OWN_HOMEWORK } Contents;

/** Assigns the `chosen` exercises to everyone. NULL assigns each one that someone handed in. */
Cohort find_students(List paths, Contents contents, const bool *chosen);

#endif
