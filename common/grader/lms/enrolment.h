/* Reading a course site's export: who is on it, and which of its columns hold marks. */
#ifndef GRADER_ENROLMENT_H
#define GRADER_ENROLMENT_H

#include "grader/submissions/student.h"
#include "table.h"

enum { NOWHERE = -1, SEVERAL = -2 };

/** A column that marks can go in. */
typedef struct {
    size_t at;
    const char *title; /**< Without what the site adds to it. */
    double points;     /**< 0 if the export does not say. */
} Column;

typedef struct {
    Table table;
    size_t header, first; /**< The rows of the titles, and of the first student. */
    int points_row;       /**< Canvas's "Points Possible", or NOWHERE. */
    Site site;            /**< The site whose IDs it has, if any. */
    List titles;          /**< Folded, with a space on each side. */
    Column *columns;
    size_t column_count;
    json_t *rows; /**< By every name and ID that could find them. */
} Enrolment;

Enrolment read_enrolment(const char *path);

/** The column with one of these titles, folded and with a space on each side, or NOWHERE. */
int column_titled(const Enrolment *enrolment, const char *titles);

/** A student's row, or NOWHERE, or SEVERAL. */
int row_of_student(const Enrolment *enrolment, const Student *student);

/** The row of the person whom `other` has in `row`, or NOWHERE, or SEVERAL. */
int row_of_same_person(const Enrolment *enrolment, const Enrolment *other, size_t row);

/** The name in a row, for a message. Empty for a row that is no student's. */
const char *person_in(const Enrolment *enrolment, size_t row);

/** Keeps a name that starts like a formula from being run when a spreadsheet opens the file. */
void guard_names(Enrolment *enrolment);

/** The cell's text, or "" if it holds only a site's words for no mark. */
const char *mark_in(const Enrolment *book, int row, int column);

const char *heading_of(const Enrolment *book, size_t column);

/** The column of `book` that has the heading of that column of `other`, or -1. */
int same_column(const Enrolment *book, const Enrolment *other, size_t column);

#endif
