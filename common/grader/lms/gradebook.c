#include "gradebook.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "columns.h"
#include "student_lookup.h"

static Roster load_roster(const char *path) {
    Roster roster = read_roster(path);
    find_mark_columns(&roster);
    index_students(&roster);
    return roster;
}

// If two submissions lead to the same row, neither gets it.
static int *find_rows(const Roster *roster, const Cohort *cohort) {
    int *rows = allocate_zeroed(cohort->count + 1, sizeof *rows);
    for (size_t s = 0; s < cohort->count; s++)
        rows[s] = find_student(roster, &cohort->students[s]);
    for (size_t s = 0; s < cohort->count; s++) {
        int row = rows[s];
        for (size_t other = s + 1; other < cohort->count && row >= 0; other++)
            if (rows[other] == row) rows[s] = rows[other] = AMBIGUOUS;
    }
    return rows;
}

static bool is_in_cohort(const Gradebook *gradebook, const Cohort *cohort, int row) {
    for (size_t s = 0; s < cohort->count && row >= 0; s++)
        if (gradebook->rows[s] == row) return true;
    return false;
}

// Without --only, the assignment is whatever was handed in. One extra file from one student would
// then raise the total, and lower everyone's scaled mark.
static void require_known_total(const Gradebook *gradebook, const Cohort *cohort) {
    if (gradebook->options.is_assignment_named || gradebook->maximum == 0) return;
    for (size_t e = 0; e < exercise_count; e++) {
        size_t answers = 0;
        for (size_t s = 0; s < cohort->count; s++)
            answers += cohort->students[s].files[e] != NULL;
        if (answers >= 2 && 2 * answers >= cohort->count && !gradebook->options.updates) continue;
        for (const Student *s = cohort->students; s < cohort->students + cohort->count; s++)
            if (s->is_assigned[e] && total_of(s).maximum != gradebook->maximum)
                refuse("\"%s\" is worth %g points, but what was handed in is worth %d. Name the "
                       "assignment with --only",
                       gradebook->column.name, gradebook->maximum, total_of(s).maximum);
    }
}

static void set_mark(Gradebook *gradebook, int row, const char *mark) {
    Table *table = &gradebook->roster.table;
    set_cell(table, row, gradebook->column.index,
             strchr(mark, table->separator) ? quoted(mark) : mark);
}

// Copies the earlier marks of our column to the cells that the export leaves empty. Without
// --update it does so only for this run's students, in case they get no new mark.
static void merge_column(Gradebook *gradebook, const Cohort *cohort, const Roster *earlier,
                         Column from) {
    const Roster *roster = &gradebook->roster;
    int to = find_column(roster, from.id).index;
    bool is_ours = to == gradebook->column.index;
    for (int earlier_row = earlier->first_row; earlier_row < earlier->table.row_count;
         earlier_row++) {
        const char *mark = mark_in(earlier, earlier_row, from.index);
        if (parse_mark(mark) < 0) continue;
        int row = find_same_student(roster, earlier, earlier_row);
        const char *exported = mark_in(roster, row, to);
        if (*exported && (!is_ours || parse_mark(exported) == parse_mark(mark))) continue;
        bool is_regraded = is_ours && is_in_cohort(gradebook, cohort, row);
        bool is_copied =
            is_ours && row >= 0 && !*exported && (gradebook->options.updates || is_regraded);
        if (is_copied && !is_regraded && maximum_of(earlier, from) != gradebook->maximum)
            refuse("the marks in %s were scaled to another maximum. Grade the whole class again",
                   earlier->path);
        if (is_copied)
            set_mark(gradebook, row, mark);
        else if (is_regraded) // enter_marks() decides
            gradebook->earlier_marks[row] = mark;
        else
            add_item(
                &gradebook->dropped,
                format("%s: %s for \"%s\"", student_name(earlier, earlier_row), mark, from.name));
    }
}

static void merge_earlier_output(Gradebook *gradebook, const Cohort *cohort) {
    const char *path = gradebook->options.path;
    gradebook->earlier_marks = allocate_zeroed(gradebook->roster.table.row_count, sizeof(char *));
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode) || read_table(path).row_count < 2) return;
    Roster earlier = load_roster(path);
    Column ours = find_column(&earlier, gradebook->column.id);
    merge_column(gradebook, cohort, &earlier, ours);
    for (size_t i = 0; i < earlier.column_count; i++)
        if (earlier.columns[i].index != ours.index)
            merge_column(gradebook, cohort, &earlier, earlier.columns[i]);
    if (gradebook->dropped.count > 0 && !gradebook->options.updates)
        refuse("%s has marks that this run would lose (%s). Add --update, or name another file",
               path, gradebook->dropped.items[0]);
}

// Moodle joins a status from parts: "Draft (not submitted) - 2 hours late - Graded". This returns
// the whole, the first part and the second, whose form is the same in every language.
static List status_parts(const Roster *roster, int row) {
    int column = roster->format == MOODLE_WORKSHEET ? roster->status_column : NOT_FOUND;
    const char *status = cell(&roster->table, row, column), *rest = strstr(status, " - ");
    List parts = {0};
    ADD(&parts, status, before_match(" - ", status), rest ? before_match(" - ", rest + 3) : "");
    return parts;
}

// A delay has a number in it. So has the date of an extension, but that includes a year.
void note_statuses(const Gradebook *gradebook, Cohort *cohort) {
    for (size_t s = 0; s < cohort->count; s++) {
        const char **status = status_parts(&gradebook->roster, gradebook->rows[s]).items;
        if (*status[0]) add_note(&cohort->students[s], format("Status in Moodle: %s.", status[0]));
        cohort->students[s].label.is_late |=
            matches("[0-9]", status[2]) && !matches("[0-9]{4}", status[2]);
    }
}

static void take_attendance(Gradebook *gradebook, const Cohort *cohort) {
    const Roster *roster = &gradebook->roster;
    for (size_t s = 0; s < cohort->count; s++) {
        const char *name = cohort->students[s].name;
        const char *status = status_parts(roster, gradebook->rows[s]).items[1];
        if (gradebook->rows[s] == NOT_FOUND) add_item(&gradebook->unknown, name);
        if (gradebook->rows[s] == AMBIGUOUS) add_item(&gradebook->ambiguous, name);
        // Of Moodle's statuses, only that of a draft has brackets.
        if (matches("\\)$", status)) add_item(&gradebook->drafts, format("%s: %s", name, status));
    }
    for (int row = roster->first_row; row < roster->table.row_count; row++) {
        bool is_done = gradebook->options.updates && *mark_in(roster, row, gradebook->column.index);
        if (!is_done && !is_in_cohort(gradebook, cohort, row) && *student_name(roster, row))
            add_item(&gradebook->absent, student_name(roster, row));
    }
}

Gradebook open_gradebook(GradebookOptions options, const Cohort *cohort) {
    Gradebook gradebook = {options, load_roster(options.roster), .column.index = NOT_FOUND};
    Roster *roster = &gradebook.roster;
    gradebook.rows = find_rows(roster, cohort);
    if (options.path) {
        size_t known = 0;
        for (size_t s = 0; s < cohort->count; s++)
            known += gradebook.rows[s] != NOT_FOUND;
        if (known == 0)
            refuse("nobody who handed in is on the roster %s%s. Is it this assignment's?",
                   roster->path,
                   cohort->count ? format(", not even %s", cohort->students->name) : "");
        gradebook.column =
            choose_column(roster, options.column, total_of(cohort->students).maximum);
        gradebook.maximum = maximum_of(roster, gradebook.column);
        require_known_total(&gradebook, cohort);
        merge_earlier_output(&gradebook, cohort);
    }
    take_attendance(&gradebook, cohort);
    return gradebook;
}

// Returns why the student's cell must stay as it is, or NULL.
static const char *why_unmarked(const Gradebook *gradebook, const Student *student, int row,
                                double mark) {
    const Roster *roster = &gradebook->roster;
    bool has_answer = false, lacks_answer = false;
    for (size_t e = 0; e < exercise_count; e++) {
        if (!student->is_assigned[e]) continue;
        if (!is_graded(student->results[e])) return format("%s is not graded", exercises[e].name);
        has_answer |= student->files[e] != NULL;
        lacks_answer |= student->files[e] == NULL;
    }
    if (lacks_answer && student->has_unread) return "an answer may be in a file that was skipped";
    if (!has_answer) return "nothing that was handed in is an answer";
    const char *old = mark_in(roster, row, gradebook->column.index);
    if (*old && parse_mark(old) < 0) return format("the roster has %s", old); // such as "excused"
    // We gave this same mark before, and a later export has another: someone changed it in the LMS.
    const char *earlier = gradebook->earlier_marks[row];
    if (gradebook->options.updates && earlier && parse_mark(earlier) == mark &&
        is_newer(roster->path, gradebook->options.path))
        return format("the answer still scores %s, but the LMS now has %s", earlier, old);
    // These are the words for "no". In another language, Moodle's import skips the row by itself.
    bool is_locked =
        matches("^(n|아니|いいえ|否|нет)", cell(&roster->table, row, roster->can_change_column));
    return is_locked ? "Moodle has locked the grade" : NULL;
}

static bool has_decimal_commas(const Gradebook *gradebook) {
    static const char pattern[] = "^[0-9][0-9. ]*,[0-9]{1,2}$";
    const Table *table = &gradebook->roster.table;
    for (int row = gradebook->roster.header_row + 1; row < table->row_count; row++)
        for (int column = 0; column < gradebook->roster.width; column++)
            if (matches(pattern, cell(table, row, column))) return true;
    return matches(pattern, gradebook->column.maximum);
}

// Excel would run a name that starts like a formula, and reads UTF-8 only after a byte order mark.
static void prepare_for_excel(Roster *roster) {
    Table *table = &roster->table;
    for (int column = 0; column < roster->width; column++)
        for (int row = roster->first_row; row < table->row_count; row++) {
            const char *name = cell(table, row, column);
            bool is_formula = matches("^[=+@-].", name) && is_name_column(roster, column);
            // Canvas has its own protection, ="=name".
            if (is_formula && !matches("^=\"[^\"]*\"$", name) &&
                !starts_with(table->rows[row].cells.items[column], "=\""))
                set_cell(table, row, column, quoted(name));
        }
    if (table->encoding && strcmp(table->encoding, "UTF-8") == 0)
        table->has_bom |= !convert(table_bytes(table), "UTF-8", "ASCII").bytes;
}

void enter_marks(Gradebook *gradebook, const Cohort *cohort) {
    bool uses_commas = has_decimal_commas(gradebook);
    for (size_t s = 0; s < cohort->count; s++) {
        const Student *student = &cohort->students[s];
        int row = gradebook->rows[s];
        if (row < 0) continue;
        Total total = total_of(student);
        double mark = total.score;
        if (gradebook->maximum > 0 && total.maximum > 0)
            mark = round(100 * gradebook->maximum * total.score / total.maximum) / 100;
        const char *why = why_unmarked(gradebook, student, row, mark);
        const char *earlier = gradebook->earlier_marks[row];
        if (why) {
            add_item(&gradebook->unmarked, format("%s: %s", student->name, why));
            if (earlier) add_item(&gradebook->dropped, format("%s: %s", student->name, earlier));
            continue;
        }
        gradebook->entered_count++;
        const char *old = mark_in(&gradebook->roster, row, gradebook->column.index);
        if (parse_mark(old) == mark) continue;
        char *text = format("%.10g", mark), *point = strchr(text, '.');
        if (point && uses_commas) *point = ',';
        if (*old)
            add_item(&gradebook->changed, format("%s: from %s to %s", student->name, old, text));
        set_mark(gradebook, row, text);
    }
    prepare_for_excel(&gradebook->roster);
}
