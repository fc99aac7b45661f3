#include "student_lookup.h"

#include <ctype.h>
#include <string.h>

enum { IDENTITY_COLUMNS = 8 };

// The index has three kinds of key: the LMS's "id", the "exact" text of a cell, and a folded
// "name".
static const char *key_of(const char *kind, const char *text) {
    char *key = printable(format("%s %s", kind, text), false);
    for (char *at = key; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return key;
}

static int look_up(const Roster *roster, const char *kind, const char *text) {
    const json_t *row = json_object_get(roster->index, key_of(kind, text));
    return row ? (int)json_integer_value(row) : NOT_FOUND;
}

static void add_key(Roster *roster, const char *kind, const char *text, int row) {
    int known = look_up(roster, kind, text);
    if (*text && known != row)
        json_object_set_new(roster->index, key_of(kind, text),
                            json_integer(known == NOT_FOUND ? row : AMBIGUOUS));
}

// The family name may come first or last, so "Min Ji Kim" is also added as "Kim Min Ji".
static void add_name(Roster *roster, const char *name, int row) {
    for (const char *at = name; at; at = *at ? strpbrk(at + 1, " ,") : NULL)
        add_key(roster, "name", folded(format("%s%.*s", at, (int)(at - name), name)), row);
}

// Under a title that we do not know, only the columns before the marks can identify a student.
static bool is_identity_column(const Roster *roster, int column) {
    if (roster->format == MOODLE_WORKSHEET && column < roster->grade_column) return true;
    return has_title(roster, column, NAME_TITLES "|" ID_TITLES) ||
           (column < IDENTITY_COLUMNS && (!roster->columns || column < roster->columns->index));
}

void index_students(Roster *roster) {
    roster->index = json_object();
    bool has_first_names = find_title(roster, "^(" FIRST_NAME_TITLES ")$") >= 0;
    for (int row = roster->first_row; row < roster->table.row_count; row++) {
        add_key(roster, "id", student_id(roster, row), row);
        add_name(roster, student_name(roster, row), row);
        const char *previous = "";
        for (int column = 0; column < roster->width; column++) {
            const char *text = cell(&roster->table, row, column);
            if (!*text || !is_identity_column(roster, column)) continue;
            add_key(roster, "exact", text, row);
            add_name(roster, text, row);
            add_name(roster, before_match("@", text), row);
            // Without known titles, any two neighbouring cells may be the parts of a name.
            if (!has_first_names) add_name(roster, format("%s %s", previous, text), row);
            previous = text;
        }
    }
}

// A name such as 20261234_kim is also found by the student number in it.
static int find_by_name(const Roster *roster, const char *name) {
    int row = look_up(roster, "name", folded(name));
    char *rest = format("%s", name);
    for (const char *word; row < 0 && (word = strsep(&rest, " _-()"));)
        if (matches("[0-9]{4}", word) && look_up(roster, "name", folded(word)) >= 0)
            row = look_up(roster, "name", folded(word));
    return row;
}

// If the roster has the LMS's IDs, names are not tried, because two students may share a name.
int find_student(const Roster *roster, const Student *student) {
    static const RosterFormat format_with_ids[] = {
        [CANVAS] = CANVAS_EXPORT, [MOODLE] = MOODLE_WORKSHEET, [BLACKBOARD] = BLACKBOARD_EXPORT};
    Label label = student->label;
    if (!label.site) return find_by_name(roster, basename(student->name));
    if (roster->format != format_with_ids[label.site]) return find_by_name(roster, label.person);
    int row = look_up(roster, "id", label.id);
    if (row < 0 || label.site != MOODLE) return row;
    // Moodle names a group's folder with the group's name and ID. A student may have the same ID.
    int named = look_up(roster, "name", folded(label.person));
    bool is_group = named != NOT_FOUND && named != row &&
                    strcmp(folded(student_name(roster, row)), folded(label.person)) != 0;
    return is_group ? AMBIGUOUS : row;
}

// The best evidence that the row has decides: the LMS's ID, another ID or an address, or the name.
int find_same_student(const Roster *roster, const Roster *other, int row) {
    if (*student_id(other, row)) return look_up(roster, "id", student_id(other, row));
    for (int column = 0; column < other->width; column++) {
        const char *text = cell(&other->table, row, column);
        bool is_id = has_title(other, column, ID_TITLES) || strchr(text, '@');
        if (is_id && look_up(other, "exact", text) == row) return look_up(roster, "exact", text);
    }
    const char *name = folded(student_name(other, row));
    return look_up(other, "name", name) == row ? look_up(roster, "name", name) : AMBIGUOUS;
}
