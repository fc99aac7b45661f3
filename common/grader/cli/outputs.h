/* The files that a run writes, and the summary of a class. None of them loses a mark. */
#ifndef GRADER_OUTPUTS_H
#define GRADER_OUTPUTS_H

#include "grader/lms/gradebook.h"

/** As the command line gives them; each is NULL if it is not wanted. */
typedef struct {
    const char *csv, *json, *feedback, *due;
    GradebookOptions gradebook;
} Outputs;

/** Stops at what would fail later, so that an hour's grading is not lost to a misspelt folder. */
void check_outputs(Outputs outputs);

/** Once the students are known, and before they are graded: the same for the gradebook. */
void open_outputs(Cohort *cohort);

/** `remark` is shown above the tests. */
void save_json(const Cohort *cohort, const char *remark);

/** Writes every file that it can, and then the summary. Returns false if one failed. */
bool save_outputs(const Cohort *cohort, const char *remark);

#endif
