/* Telling which column of a course site's export is this assignment's. */
#ifndef GRADER_COLUMN_H
#define GRADER_COLUMN_H

#include "gradebook.h"

/** Adds one if the export has none. Stops, and lists the choices, if it is in doubt. */
Column choose_column(Gradebook *gradebook, const Cohort *cohort);

#endif
