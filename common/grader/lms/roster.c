#include "roster.h"

#include <string.h>

enum { HEADER_SEARCH_ROWS = 20, POINTS_SEARCH_ROWS = 5 };

const char *title_of(const Roster *roster, int column) {
    return cell(&roster->table, roster->header_row, column);
}

bool has_title(const Roster *roster, int column, const char *pattern) {
    return (size_t)column < roster->folded_titles.count &&
           matches(pattern, roster->folded_titles.items[column]);
}

int find_title(const Roster *roster, const char *pattern) {
    for (int column = 0; column < roster->width; column++)
        if (has_title(roster, column, pattern)) return column;
    return NOT_FOUND;
}

static int count_matches(const Table *table, int row, const char *pattern) {
    int count = 0;
    for (size_t column = 0; row < table->row_count && column < table->rows[row].cells.count;)
        count += matches(pattern, cell(table, row, (int)column++));
    return count;
}

static void use_as_header(Roster *roster, int row) {
    roster->header_row = row;
    roster->width = (int)roster->table.rows[row].cells.count;
    roster->folded_titles = (List){0};
    for (int column = 0; column < roster->width; column++)
        add_item(&roster->folded_titles, folded(title_of(roster, column)));
}

// Someone may have typed lines above the header. It is the first row with a title that we know,
// and at the latest the row with the most text.
static void find_header(Roster *roster) {
    const Table *table = &roster->table;
    int fullest = 0;
    for (int row = 1; row < table->row_count && row < HEADER_SEARCH_ROWS; row++)
        if (count_matches(table, row, ".") > count_matches(table, fullest, ".")) fullest = row;
    for (int row = 0; row <= fullest; row++) {
        use_as_header(roster, row);
        if (find_title(roster, NAME_TITLES "|" ID_TITLES) != NOT_FOUND) break;
    }
    // Canvas does not translate these two words.
    for (int row = roster->header_row + 1; row <= roster->header_row + POINTS_SEARCH_ROWS; row++)
        if (count_matches(table, row, "points possible$") > 0) roster->points_row = row;
    roster->first_row = 1 + (roster->points_row >= 0 ? roster->points_row : roster->header_row);
    while (roster->first_row < table->row_count && !count_matches(table, roster->first_row, "."))
        roster->first_row++;
}

static bool first_row_has(const Roster *roster, int column, const char *pattern) {
    return matches(pattern, cell(&roster->table, roster->first_row, column));
}

// In every language, Moodle's worksheet starts with an ID such as "Participant 4711", and later has
// these columns: grade, maximum, [workflow state], whether the grade can be changed, and a date.
static void find_worksheet_columns(Roster *roster) {
    static const char word[] = "^[^0-9-][^0-9]*$", date[] = "^-$|[0-9]{4}|[0-9]:[0-9]{2}";
    if (!first_row_has(roster, 0, "^[^0-9]+[0-9]+$")) return;
    for (int maximum = 3; maximum < roster->width; maximum++) {
        int can_change = first_row_has(roster, maximum + 2, word) ? maximum + 2 : maximum + 1;
        bool follows_grade = first_row_has(roster, maximum - 1, "^[0-9., -]*$") ||
                             first_row_has(roster, maximum, "\n"); // a scale has a line per value
        if (!follows_grade || !first_row_has(roster, maximum + 1, word) ||
            !first_row_has(roster, can_change + 1, date))
            continue;
        roster->id_column = 0;
        roster->grade_column = maximum - 1;
        roster->maximum_column = maximum;
        roster->can_change_column = can_change;
        maximum = can_change;
    }
}

static RosterFormat find_format(Roster *roster) {
    roster->grade_column = find_title(roster, MARK_TITLES);
    roster->maximum_column = find_title(roster, "^(maximumgrade|최고성적|최대성적)$");
    roster->can_change_column = find_title(roster, "^gradecanbechanged$");
    if (roster->points_row >= 0 || find_title(roster, "^sisloginid$") >= 0) {
        roster->id_column = find_title(roster, "^id$");
        return CANVAS_EXPORT;
    }
    // Where the titles are known they count, since someone may have moved the columns.
    roster->id_column = find_title(roster, "^identifier$");
    if (roster->id_column < 0 || roster->grade_column < 0 || roster->maximum_column < 0)
        find_worksheet_columns(roster);
    if (roster->id_column >= 0) return MOODLE_WORKSHEET;

    // Moodle's export has titles such as `Assignment: HW 1 (Real)`, and ends with a Unix time.
    static const char moodle_title[] =
        "^(assignment|aufgabe|tarea|devoir|과제) ?: | \\(real\\)$|" MOODLE_TOTAL;
    bool is_blackboard = count_matches(&roster->table, roster->header_row, BLACKBOARD_TITLE) > 0;
    bool has_time = first_row_has(roster, roster->width - 1, "^[12][0-9]{9}$") &&
                    first_row_has(roster, roster->width - 2, "^-$|[0-9][.,][0-9]");
    if (!is_blackboard &&
        (has_time || count_matches(&roster->table, roster->header_row, moodle_title) > 0))
        return MOODLE_EXPORT;
    roster->id_column = find_title(roster, "^username$");
    if (is_blackboard && roster->id_column < 0) roster->id_column = 2; // after the two names
    return roster->id_column >= 0 ? BLACKBOARD_EXPORT : PLAIN_LIST;
}

Roster read_roster(const char *path) {
    Roster roster = {.path = path, .table = read_table(path), .points_row = NOT_FOUND};
    if (roster.table.row_count < 2)
        refuse("%s needs a row of titles, and then a row per student", path);
    find_header(&roster);
    roster.format = find_format(&roster);
    // The status comes just before the grade, unless the assignment has groups or markers.
    roster.status_column = find_title(&roster, "^(e?status|statut|stato|estado|статус|상태)$");
    if (roster.format == MOODLE_WORKSHEET && roster.status_column < 0)
        roster.status_column = roster.grade_column - 1;
    return roster;
}

bool is_name_column(const Roster *roster, int column) {
    if (find_title(roster, NAME_TITLES) >= 0) return has_title(roster, column, NAME_TITLES);
    if (roster->format == MOODLE_WORKSHEET) return column == 1 && column != roster->status_column;
    return column < 2 && !first_row_has(roster, column, "^[0-9.,-]*$");
}

const char *student_name(const Roster *roster, int row) {
    const char *name = "";
    if (roster->format == CANVAS_EXPORT && !*student_id(roster, row)) return "";
    for (int column = 0; column < roster->width; column++)
        if (is_name_column(roster, column) && *cell(&roster->table, row, column))
            name = format("%s%s%s", name, *name ? " " : "", cell(&roster->table, row, column));
    // Canvas adds a test student, with which an instructor sees the course as a student does.
    if (matches("^(student,? test|test,? student)$", name)) return "";
    return printable(*name ? name : cell(&roster->table, row, 0), false);
}

// Moodle writes "Participant 4711", and a spreadsheet may turn Canvas's 4711 into 4711.0.
const char *student_id(const Roster *roster, int row) {
    const char *id = cell(&roster->table, row, roster->id_column);
    List number = match("[0-9]+", id);
    return number.items && roster->format != BLACKBOARD_EXPORT ? number.items[0] : id;
}

// Blackboard writes a status such as "Needs Grading" or "In Progress", in the user's language.
const char *mark_in(const Roster *roster, int row, int column) {
    const char *mark = cell(&roster->table, row, column);
    bool is_status = roster->format == BLACKBOARD_EXPORT && matches("^[^0-9 ]+ [^0-9]", mark);
    return is_status || strcmp(mark, "-") == 0 ? "" : mark;
}
