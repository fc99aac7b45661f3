#include "column.h"

#include <string.h>

#include "grader/cli/reports.h"

static const char NEW_TITLE[] = "CUDA homework";

// Whether `text` has the title in it, as a whole: Homework 1 is not in Homework 12.
static bool mentions(const char *text, const char *title) {
    const char *at = *folded(title) ? strstr(folded(text), folded(title)) : NULL;
    if (!at) return false;
    const char *raw = strcasestr(text, title);
    char next = raw ? raw[strlen(title)] : at[strlen(folded(title))];
    return next < '0' || next > '9';
}

static bool is_named_by_download(const Gradebook *gradebook, const Cohort *cohort, Column column) {
    const Student *student = cohort->students;
    for (size_t e = 0; e < exercise_count; e++)
        if (student->is_assigned[e] && mentions(column.title, exercises[e].name)) return true;
    if (student->label.site == BLACKBOARD)
        return strcmp(folded(student->label.assignment), folded(column.title)) == 0;
    return mentions(gradebook->options.download, column.title);
}

// A new assignment's column is still empty for most of these students.
static bool is_open(const Gradebook *gradebook, const Cohort *cohort, Column column) {
    size_t marked = 0, known = 0;
    for (size_t s = 0; s < cohort->count; s++) {
        known += gradebook->rows[s] >= 0;
        marked += *mark_in(&gradebook->book, gradebook->rows[s], (int)column.at) != '\0';
    }
    return 2 * marked <= known;
}

// One to update has been filled in before, for others.
static bool is_begun(const Gradebook *gradebook, const Cohort *cohort, Column column) {
    (void)cohort;
    for (size_t row = gradebook->book.first; row < gradebook->book.table.count; row++)
        if (number_in(mark_in(&gradebook->book, (int)row, (int)column.at)) >= 0) return true;
    return false;
}

static bool has_our_points(const Gradebook *gradebook, const Cohort *cohort, Column column) {
    (void)gradebook;
    return column.points == total_of(cohort->students).maximum;
}

// The file that an earlier run wrote differs from the roster in that run's column.
static bool was_written(const Gradebook *gradebook, const Cohort *cohort, Column column) {
    (void)cohort;
    const Enrolment *earlier = &gradebook->earlier, *export = &gradebook->export;
    if (earlier->table.count == 0) return false;
    int before = same_column(earlier, &gradebook->book, column.at);
    int now = same_column(export, &gradebook->book, column.at);
    for (size_t row = earlier->first; row < earlier->table.count; row++) {
        int same = gradebook->earlier_rows[row];
        const char *mark = mark_in(earlier, (int)row, before);
        if (same >= 0 && *mark && number_in(mark) != number_in(mark_in(export, same, now)))
            return true;
    }
    return false;
}

typedef struct {
    Column *items;
    size_t count;
} Columns;

// Keeps the columns that pass, if any does.
static bool narrow(Columns *columns, bool (*passes)(const Gradebook *, const Cohort *, Column),
                   const Gradebook *gradebook, const Cohort *cohort) {
    size_t kept = 0;
    for (size_t i = 0; i < columns->count; i++)
        if (passes(gradebook, cohort, columns->items[i]))
            columns->items[kept++] = columns->items[i];
    if (kept > 0) columns->count = kept;
    return kept > 0;
}

static bool is_called(const Gradebook *gradebook, const Cohort *cohort, Column column) {
    (void)cohort;
    const char *wanted = folded(gradebook->options.column);
    return strcmp(wanted, folded(column.title)) == 0 ||
           strcmp(wanted, folded(heading_of(&gradebook->book, column.at))) == 0;
}

static Column add_column(Enrolment *book, const char *title, int points) {
    size_t at = book->table.rows[book->header].cells.count;
    insert_column(&book->table, at);
    set_cell(&book->table, book->header, at, quoted(title));
    if (book->points_row >= 0)
        set_cell(&book->table, (size_t)book->points_row, at, format("%d", points));
    return (Column){at, title, 0};
}

Column choose_column(Gradebook *gradebook, const Cohort *cohort) {
    Enrolment *book = &gradebook->book;
    const char *wanted = gradebook->options.column, *titles = "";
    Columns left = {reallocate(NULL, (book->column_count + 1) * sizeof(Column)),
                    book->column_count};
    memcpy(left.items, book->columns, left.count * sizeof(Column));
    bool is_found = false;
    if (wanted) {
        is_found = narrow(&left, is_called, gradebook, cohort);
        int at = column_titled(book, format(" %s ", folded(wanted)));
        if (!is_found && at >= 0) return (Column){(size_t)at, wanted, 0};
    } else {
        is_found = narrow(&left, is_named_by_download, gradebook, cohort);
        is_found |= narrow(&left, was_written, gradebook, cohort);
        if (gradebook->options.updates && !is_found) narrow(&left, is_begun, gradebook, cohort);
        is_found |= narrow(&left, is_open, gradebook, cohort);
        // Marks that are there are replaced only where no other column can be meant.
        is_found |= gradebook->options.updates || book->column_count == 1;
        narrow(&left, has_our_points, gradebook, cohort);
    }
    if (book->column_count == 0)
        return add_column(book, wanted ? wanted : NEW_TITLE, total_of(cohort->students).maximum);
    if (is_found && left.count == 1) return left.items[0];
    for (size_t i = 0; i < book->column_count; i++)
        titles = format("%s\n  --column \"%s\"", titles, heading_of(book, book->columns[i].at));
    refuse("%s: %s. Add one of these:%s", gradebook->options.roster,
           wanted && !is_found ? format("no column is called \"%s\"", wanted)
                               : "it is not clear which column is this assignment's",
           titles);
}
