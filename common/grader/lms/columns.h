/* The columns of a roster that hold marks, and their maximum points. */
#ifndef GRADER_COLUMNS_H
#define GRADER_COLUMNS_H

#include "roster.h"

void find_mark_columns(Roster *roster);

/**
 * Returns the column called `wanted` or, if that is NULL, the only column for marks. A roster that
 * has none gets a new one, worth `points`. In any other case it lists the columns and exits.
 */
Column choose_column(Roster *roster, const char *wanted, int points);

/** The column with this ID or title. Its index is NOT_FOUND if there is none. */
Column find_column(const Roster *roster, const char *id);

/** The column's points, or 0 if the roster gives none. Exits if they cannot be read for certain. */
double maximum_of(const Roster *roster, Column column);

#endif
