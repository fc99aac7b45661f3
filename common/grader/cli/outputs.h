/* Writing the files of a run, so that no earlier mark is lost. */
#ifndef GRADER_OUTPUTS_H
#define GRADER_OUTPUTS_H

#include "grader/lms/gradebook.h"

/** The options from the command line. Each is NULL if it was not given. */
typedef struct {
    const char *csv, *json, *feedback, *due;
    GradebookOptions gradebook;
} Outputs;

/** Exits now if a file could not be written later, so that a typo does not waste a long run. */
void check_outputs(Outputs outputs);

/** Checks the roster in the same way, once the students are known, and notes who is late. */
void open_outputs(Cohort *cohort);

/** `remark` is shown above the tests. */
void save_json(const Cohort *cohort, const char *remark);

/** Writes every file that it can, and prints the class's summary. Returns false if one failed. */
bool save_outputs(const Cohort *cohort, const char *remark);

#endif
