#include "columns.h"

#include <string.h>

// Canvas's titles are like `Homework 2 (555)`. Its sums have "(read only)" in place of points.
static Column canvas_column(const Roster *roster, int index) {
    const char *title = title_of(roster, index);
    const char *points = cell(&roster->table, roster->points_row, index);
    List part = match("^(.*[^ ]) *(\\([0-9]+\\))$", title);
    if (part.items && *points != '(') return (Column){index, part.items[1], part.items[2], points};
    return matches("^[0-9]", points) ? (Column){index, title, title, points} : (Column){0};
}

// Blackboard's sums have words before their points: `Total [Total Pts: up to 20 Score] |1`.
static Column blackboard_column(const Roster *roster, int index) {
    List part = match(BLACKBOARD_TITLE, title_of(roster, index));
    if (!part.items || matches("^[^0-9-]+[0-9]", part.items[2])) return (Column){0};
    const char *id = part.items[*part.items[3] ? 3 : 1];
    return (Column){index, part.items[1], id, before_match(" [^0-9]", part.items[2])};
}

// Moodle's titles are like `Assignment: HW 1 (Real)`, or `Lab 1 (Real)` for a manual item. An item
// may have more columns, such as `(Percentage)` and `(Feedback)`, but its points come first.
static Column moodle_column(const Roster *roster, int index) {
    static const char pattern[] = "^(([^:]+: )?(.*)) \\(([^()]*)\\)$";
    const char *title = title_of(roster, index);
    List part = match(pattern, title), last = {0};
    if (!part.items) { // Moodle before 2.8 adds no brackets
        part = match("^[^:]+: (.*)$", title);
        return part.items ? (Column){index, part.items[1], title, ""} : (Column){0};
    }
    // The first column of the last item shows this language's word for "Real".
    for (int other = roster->width - 1; other >= 0; other--) {
        List item = match(pattern, title_of(roster, other));
        if (item.items && (!last.items || strcmp(item.items[1], last.items[1]) == 0)) last = item;
    }
    if (!last.items) last = part;
    bool is_points = strcmp(part.items[4], last.items[4]) == 0 &&
                     !matches("^(percentage|letter|feedback)$", part.items[4]);
    bool is_course_total =
        strcmp(title, last.items[0]) == 0 && !*part.items[2] && matches(MOODLE_TOTAL, title);
    return is_points && !is_course_total ? (Column){index, part.items[3], title, ""} : (Column){0};
}

void find_mark_columns(Roster *roster) {
    for (int index = 0; index < roster->width; index++) {
        const char *title = title_of(roster, index);
        const char *maximum = cell(&roster->table, roster->first_row, roster->maximum_column);
        Column column = {0};
        if (roster->format == CANVAS_EXPORT) column = canvas_column(roster, index);
        if (roster->format == BLACKBOARD_EXPORT) column = blackboard_column(roster, index);
        if (roster->format == MOODLE_EXPORT) column = moodle_column(roster, index);
        if (!column.name &&
            (index == roster->grade_column || has_title(roster, index, MARK_TITLES)))
            column = (Column){index, title, title, maximum};
        if (column.name) APPEND(roster->columns, roster->column_count, column);
    }
}

Column find_column(const Roster *roster, const char *id) {
    for (size_t i = 0; i < roster->column_count; i++)
        if (strcasecmp(roster->columns[i].id, id) == 0) return roster->columns[i];
    for (int index = 0; index < roster->width; index++)
        if (strcasecmp(title_of(roster, index), id) == 0)
            return (Column){index, id, id, cell(&roster->table, roster->points_row, index)};
    return (Column){NOT_FOUND, id, id, ""};
}

static Column add_column(Roster *roster, const char *title, int points) {
    int index = roster->width;
    insert_column(&roster->table, index);
    set_cell(&roster->table, roster->header_row, index, quoted(title));
    if (roster->points_row >= 0)
        set_cell(&roster->table, roster->points_row, index, format("%d", points));
    roster->width++;
    return (Column){index, title, title, cell(&roster->table, roster->points_row, index)};
}

Column choose_column(Roster *roster, const char *wanted, int points) {
    wanted = wanted ? normalized(wanted) : NULL;
    Column chosen = {0};
    int count = 0;
    Text choices = {0};
    for (const Column *column = roster->columns; column < roster->columns + roster->column_count;
         column++) {
        const char *title = title_of(roster, column->index);
        append_text(&choices, "\n  --column '%s'", title);
        if (!wanted || strcasecmp(wanted, title) == 0 || strcasecmp(wanted, column->name) == 0 ||
            strcasecmp(wanted, before_match(" \\([^()]*\\)$", title)) == 0)
            chosen = *column, count++;
    }
    if (count == 1) return chosen;
    if (count == 0 && wanted && (chosen = find_column(roster, wanted)).index >= 0) {
        if (has_title(roster, chosen.index, NAME_TITLES "|" ID_TITLES))
            refuse("%s: the column \"%s\" holds names or IDs, not marks", roster->path, wanted);
        return chosen;
    }
    if (roster->column_count == 0)
        return add_column(roster, wanted ? wanted : "CUDA homework", points);
    refuse("%s: %s. Add one of these:%s", roster->path,
           !wanted
               ? "there are several columns for marks"
               : format("%s called \"%s\"", count ? "several columns are" : "no column is", wanted),
           choices.bytes);
}

double maximum_of(const Roster *roster, Column column) {
    if (!*column.maximum) return 0;
    double with_point = parse_number(column.maximum, '.');
    double with_comma = parse_number(column.maximum, ',');
    double larger = with_point > with_comma ? with_point : with_comma;
    if (larger < 0)
        refuse("%s: the maximum for \"%s\" is \"%s\", which is not a number of points",
               roster->path, column.name, column.maximum);
    // Blackboard writes no zeros at the end of a fraction, so its 1,000 and 1.000 are a thousand.
    bool is_grouped = roster->format == BLACKBOARD_EXPORT && ends_with(column.maximum, "0");
    if (with_point >= 0 && with_comma >= 0 && with_point != with_comma && !is_grouped)
        refuse("%s: the maximum for \"%s\" is \"%s\", which may mean %g or %g. Write it there as "
               "%.2f or %.2f",
               roster->path, column.name, column.maximum, with_point, with_comma, with_point,
               with_comma);
    return larger;
}
