#include "gradebook.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "column.h"
#include "grader/cli/reports.h"
#include "grader/support/result.h"

static bool is_graded_now(const Gradebook *gradebook, const Cohort *cohort, int row) {
    for (size_t s = 0; s < cohort->count; s++)
        if (gradebook->rows[s] == row) return true;
    return false;
}

// With --update, someone who joined the course since is on the roster, but not yet in the file.
static void add_newcomers(Enrolment *book, const Enrolment *export, const Cohort *cohort,
                          int *rows) {
    for (size_t s = 0; s < cohort->count; s++) {
        int from = rows[s] == NOWHERE ? row_of_student(export, &cohort->students[s]) : NOWHERE;
        if (from < 0) continue;
        rows[s] = (int)book->table.count;
        for (size_t at = 0; at < book->table.rows[book->header].cells.count; at++) {
            const char *text =
                cell(&export->table, (size_t)from, (size_t)same_column(export, book, at));
            set_cell(&book->table, (size_t)rows[s], at, as_cell(&book->table, text));
        }
    }
}

static void find_rows(Gradebook *gradebook, Cohort *cohort) {
    const Enrolment *export = &gradebook->export;
    int *rows = gradebook->rows = reallocate(NULL, (cohort->count + 1) * sizeof *rows);
    int status = column_titled(export, " status ");
    for (size_t s = 0; s < cohort->count; s++) {
        rows[s] = row_of_student(&gradebook->book, &cohort->students[s]);
        const char *said = cell(
            &export->table, (size_t)row_of_student(export, &cohort->students[s]), (size_t)status);
        cohort->students[s].label.is_late |= matches(" late( |$)", said);
    }
    add_newcomers(&gradebook->book, export, cohort, rows);
    for (size_t s = 0; s < cohort->count; s++) {
        int row = rows[s];
        for (size_t other = s + 1; other < cohort->count && row >= 0; other++)
            if (rows[other] == row) rows[s] = rows[other] = SEVERAL;
    }
}

// Without --only the assignment is what was handed in, and one odd file would scale every mark.
static void require_known_total(const Gradebook *gradebook, const Cohort *cohort) {
    if (gradebook->options.is_assignment_named || gradebook->column.points == 0) return;
    for (size_t s = 0; s < cohort->count; s++) {
        int most = total_of(&cohort->students[s]).maximum;
        for (size_t e = 0; e < exercise_count && most != gradebook->column.points; e++) {
            size_t answers = 0;
            for (size_t other = 0; other < cohort->count; other++)
                answers += cohort->students[other].files[e] != NULL;
            if (cohort->students[s].is_assigned[e] &&
                (answers < 2 || 2 * answers < cohort->count || gradebook->options.updates))
                refuse("\"%s\" is worth %g points, but what was handed in is worth %d. Name the "
                       "assignment with --only",
                       gradebook->column.title, gradebook->column.points, most);
        }
        if (!cohort->students[s].folder) return; // all have the same assignment
    }
}

// A mark of this assignment is kept for a student who is in this run, in case they get no new one.
static void keep_earlier_marks(Gradebook *gradebook, const Cohort *cohort) {
    const Enrolment *earlier = &gradebook->earlier;
    Enrolment *book = &gradebook->book;
    for (size_t i = 0; i < earlier->column_count; i++) {
        size_t from = earlier->columns[i].at;
        int at = same_column(book, earlier, from);
        bool is_ours = at == (int)gradebook->column.at;
        for (size_t row = earlier->first; row < earlier->table.count; row++) {
            const char *mark = mark_in(earlier, (int)row, (int)from);
            if (!*mark) continue;
            int to = gradebook->earlier_rows[row];
            const char *now = mark_in(book, to, at);
            if (is_ours && to >= 0 && is_graded_now(gradebook, cohort, to)) {
                if (!*now || number_in(now) >= 0)
                    set_cell(&book->table, (size_t)to, (size_t)at, as_cell(&book->table, mark));
            } else if (!*now || (is_ours && number_in(now) != number_in(mark))) {
                refuse("%s has marks that this run would lose, such as that of %s for \"%s\". Add "
                       "--update, or name another file",
                       gradebook->options.path, person_in(earlier, row), earlier->columns[i].title);
            }
        }
    }
}

Gradebook open_gradebook(GradebookOptions options, Cohort *cohort) {
    Gradebook gradebook = {.options = options, .export = read_enrolment(options.roster)};
    struct stat about;
    bool exists = options.path && stat(options.path, &about) == 0 && S_ISREG(about.st_mode) &&
                  read_table(options.path).count > 1;
    if (exists) gradebook.earlier = read_enrolment(options.path);
    gradebook.book = read_enrolment(exists && options.updates ? options.path : options.roster);
    find_rows(&gradebook, cohort);
    if (!options.path) return gradebook;
    gradebook.earlier_rows = reallocate(NULL, (gradebook.earlier.table.count + 1) * sizeof(int));
    for (size_t row = 0; row < gradebook.earlier.table.count; row++)
        gradebook.earlier_rows[row] =
            row_of_same_person(&gradebook.export, &gradebook.earlier, row);
    size_t known = 0;
    for (size_t s = 0; s < cohort->count; s++)
        known += gradebook.rows[s] != NOWHERE;
    if (known == 0)
        refuse("nobody who handed in is on the roster %s%s. Is it this assignment's?",
               options.roster,
               cohort->count ? format(", not even %s", cohort->students->name) : "");
    gradebook.column = choose_column(&gradebook, cohort);
    require_known_total(&gradebook, cohort);
    if (!options.updates) keep_earlier_marks(&gradebook, cohort);
    return gradebook;
}

// Why the student's cell stays as it is, or NULL.
static const char *why_unmarked(const Gradebook *gradebook, const Student *student, int row) {
    const Enrolment *book = &gradebook->book;
    const char *mark = mark_in(book, row, (int)gradebook->column.at);
    bool has_answer = false, lacks_answer = false;
    for (size_t e = 0; e < exercise_count; e++) {
        if (!student->is_assigned[e]) continue;
        if (!is_graded(student->results[e])) return format("%s is not graded", exercises[e].name);
        has_answer |= student->files[e] != NULL;
        lacks_answer |= student->files[e] == NULL;
    }
    if (lacks_answer && student->has_unread) return "an answer may be in what was passed over";
    if (!has_answer) return "nothing that was handed in is an answer";
    if (matches("^(ex|exempt|excused|n/a)$", mark)) return format("the roster has %s", mark);
    int unlocked = column_titled(book, " gradecanbechanged ");
    return strcasecmp(cell(&book->table, (size_t)row, (size_t)unlocked), "No")
               ? NULL
               : "Moodle has locked the grade";
}

static bool has_decimal_commas(const Enrolment *book) {
    for (size_t row = book->header + 1; row < book->table.count; row++)
        for (size_t at = 0; at < book->table.rows[row].cells.count; at++)
            if (strchr(book->table.rows[row].cells.items[at], ',') &&
                matches("^[0-9]+,[0-9]{1,2}$", cell(&book->table, row, at)))
                return true;
    return false;
}

const char *enter_marks(Gradebook *gradebook, const Cohort *cohort) {
    Enrolment *book = &gradebook->book;
    Column column = gradebook->column;
    bool uses_commas = has_decimal_commas(book);
    const char *scaled = "";
    List changed = {0}, unmarked = {0};
    size_t count = 0;
    for (size_t s = 0; s < cohort->count; s++) {
        const Student *student = &cohort->students[s];
        int row = gradebook->rows[s];
        if (row < 0) continue;
        const char *why = why_unmarked(gradebook, student, row),
                   *old = mark_in(book, row, (int)column.at);
        if (why) {
            add_item(&unmarked, format("%s: %s", student->name, why));
            continue;
        }
        Total total = total_of(student);
        double points = column.points > 0 ? column.points : total.maximum;
        double mark = round(100 * points * total.score / total.maximum) / 100;
        if (points != total.maximum)
            scaled = format(", scaled from %d points to %g", total.maximum, points);
        char *text = format("%g", mark), *point = strchr(text, '.');
        if (point && uses_commas) *point = ',';
        if (*old && number_in(old) != mark)
            add_item(&changed, format("%s: from %s to %s", student->name, old, text));
        if (number_in(old) != mark)
            set_cell(&book->table, (size_t)row, column.at, as_cell(&book->table, text));
        count++;
    }
    guard_names(book);
    return format("%s: %zu mark%s in the column \"%s\"%s\n%s%s", gradebook->options.path, count,
                  count == 1 ? "" : "s", printable(heading_of(book, column.at), false), scaled,
                  listed("Marks that changed", changed),
                  listed("No mark was entered for", unmarked));
}

const char *attendance(const Gradebook *gradebook, const Cohort *cohort) {
    const Enrolment *book = &gradebook->book;
    List absent = {0}, unknown = {0}, unsure = {0};
    for (size_t s = 0; s < cohort->count; s++)
        if (gradebook->rows[s] < 0)
            add_item(gradebook->rows[s] == NOWHERE ? &unknown : &unsure, cohort->students[s].name);
    for (size_t row = book->first; row < book->table.count; row++) {
        bool is_done =
            gradebook->options.updates && *mark_in(book, (int)row, (int)gradebook->column.at);
        if (!is_graded_now(gradebook, cohort, (int)row) && !is_done && *person_in(book, row))
            add_item(&absent, person_in(book, row));
    }
    return format("%s%s%s",
                  listed(unsure.count ? "Handed in nothing, unless as one of the ambiguous"
                                      : "Handed in nothing",
                         absent),
                  listed("Not on the roster", unknown),
                  listed("Ambiguous on the roster, and so without a mark", unsure));
}
