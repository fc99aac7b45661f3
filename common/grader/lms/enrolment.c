#include "enrolment.h"

#include <string.h>

// Titles, folded. An export in another language has its people in the first columns all the same.
#define NAMES                                                                                      \
    " student name studentname fullname firstname lastname surname givenname familyname vorname "  \
    "nachname 이름 성 성명 "
#define IDS                                                                                        \
    " id identifier username studentid idnumber sisuserid sisloginid login email emailaddress "    \
    "학번 "                                                                                      \
    "아이디 "
#define MARKS " grade score mark marks points 성적 점수 "

enum { WHO_COLUMNS = 8 };

static size_t width_of(const Enrolment *enrolment) {
    return enrolment->table.rows[enrolment->header].cells.count;
}

static bool has_title(const Enrolment *enrolment, size_t column, const char *titles) {
    return column < enrolment->titles.count && strstr(titles, enrolment->titles.items[column]);
}

int column_titled(const Enrolment *enrolment, const char *titles) {
    for (size_t column = 0; column < enrolment->titles.count; column++)
        if (has_title(enrolment, column, titles)) return (int)column;
    return NOWHERE;
}

static void take_header(Enrolment *enrolment, size_t row) {
    enrolment->header = row;
    enrolment->titles = (List){0};
    for (size_t column = 0; column < width_of(enrolment); column++) {
        const char *title = folded(cell(&enrolment->table, row, column));
        add_item(&enrolment->titles, format(" %s ", *title ? title : "-"));
    }
}

// Someone may have typed a title above it. Canvas may put a row about posting below it.
static void find_header(Enrolment *enrolment) {
    const Table *table = &enrolment->table;
    size_t widest = 0;
    for (size_t row = 0; row < table->count && row < 20; row++) {
        take_header(enrolment, row);
        if (column_titled(enrolment, NAMES IDS) != NOWHERE) break;
        if (width_of(enrolment) > table->rows[widest].cells.count) widest = row;
    }
    if (column_titled(enrolment, NAMES IDS) == NOWHERE) take_header(enrolment, widest);
    enrolment->first = enrolment->header + 1;
    for (size_t row = enrolment->first; row < enrolment->header + 6; row++)
        for (size_t column = 0; column < width_of(enrolment); column++)
            if (strcmp(folded(cell(table, row, column)), "pointspossible") == 0)
                enrolment->points_row = (int)row, enrolment->first = row + 1;
}

// Canvas writes `Homework 2 (555)`, Blackboard `Homework 2 [Total Pts: 10 Score] |555` (but "up to
// 10" for a sum), Moodle's gradebook `Assignment: Homework 2 (Real)`, and its worksheet `Grade`.
static Column column_at(const Enrolment *enrolment, size_t at) {
    const Table *table = &enrolment->table;
    const char *title = cell(table, enrolment->header, at);
    const char *below = cell(table, (size_t)enrolment->points_row, at);
    List part = match("^(.*[^ ]) *\\[[^]:]*: *([0-9.,]+)( [^]]*)?\\] *(\\|[0-9]+)?$", title);
    if (part.items)
        return (Column){at, number_in(part.items[2]) > 0 ? part.items[1] : NULL,
                        number_in(part.items[2])};
    part = match("^(.*[^ ]) *\\([0-9]+\\)$", title);
    if (number_in(below) >= 0 || (part.items && *below != '('))
        return (Column){at, part.items ? part.items[1] : title,
                        number_in(below) > 0 ? number_in(below) : 0};
    part = match("^(assignment|aufgabe|tarea|devoir|과제) ?: (.*)$", title);
    if (part.items && !matches("\\((percentage|letter|feedback)\\)$", title)) {
        List real = match("^(.*) \\(real\\)$", part.items[2]);
        return (Column){at, real.items ? real.items[1] : part.items[2], 0};
    }
    if (!has_title(enrolment, at, MARKS " cudahomework ")) return (Column){0};
    int most = column_titled(enrolment, " maximumgrade 최고성적 최대성적 ");
    double points = number_in(cell(table, enrolment->first, (size_t)most));
    return (Column){at, title, points > 0 ? points : 0};
}

static void add_key(Enrolment *enrolment, const char *kind, const char *text, size_t row) {
    if (!*text) return;
    const char *key = format("%s %s", kind, text);
    const json_t *known = json_object_get(enrolment->rows, key);
    bool is_shared = known && json_integer_value(known) != (json_int_t)row;
    json_object_set_new(enrolment->rows, key, json_integer(is_shared ? SEVERAL : (json_int_t)row));
}

static int find_key(const Enrolment *enrolment, const char *kind, const char *text) {
    const json_t *row = json_object_get(enrolment->rows, format("%s %s", kind, text));
    return row ? (int)json_integer_value(row) : NOWHERE;
}

// Usernames such as m.kim and mkim are two people's, so an ID is not folded.
static const char *plain_id(const char *id) {
    char *plain = format("%s", id);
    for (char *at = plain; *at; at++)
        if (*at >= 'A' && *at <= 'Z') *at += 'a' - 'A';
    return plain;
}

// Moodle's worksheet has "Participant 4711", and a spreadsheet may have made 4711.0 of Canvas's.
static const char *site_id(const Enrolment *enrolment, size_t row) {
    static const char *const titles[] = {
        [NO_SITE] = "", [CANVAS] = " id ", [MOODLE] = " identifier ", [BLACKBOARD] = " username "};
    const char *id =
        cell(&enrolment->table, row, (size_t)column_titled(enrolment, titles[enrolment->site]));
    List number = enrolment->site == BLACKBOARD ? (List){0} : match("[0-9]+", id);
    return number.items ? number.items[0] : plain_id(id);
}

// Under a title that we do not know, only the columns before the marks can say who someone is.
static bool tells_who(const Enrolment *enrolment, size_t column) {
    return has_title(enrolment, column, NAMES IDS) ||
           (column < WHO_COLUMNS &&
            (enrolment->column_count == 0 || column < enrolment->columns->at));
}

// A name may come in either order, from one cell with a comma or from two cells.
static void index_row(Enrolment *enrolment, size_t row) {
    const char *before = "";
    bool knows_names = column_titled(enrolment, " firstname givenname vorname 이름 ") != NOWHERE;
    add_key(enrolment, "id", site_id(enrolment, row), row);
    for (size_t column = 0; column < width_of(enrolment); column++) {
        if (!tells_who(enrolment, column)) continue;
        const char *text = cell(&enrolment->table, row, column), *key = folded(text);
        int start = (int)strcspn(text, ",@");
        add_key(enrolment, has_title(enrolment, column, " group section ") ? "group" : "any", key,
                row);
        if (text[start]) // Kim, Minji is also Minji Kim, and mkim@example.org is also mkim
            add_key(enrolment, "any",
                    folded(format("%s%.*s", text[start] == ',' ? text + start : "", start, text)),
                    row);
        if (!*key || (knows_names && !has_title(enrolment, column, NAMES))) continue;
        if (*before) add_key(enrolment, "any", format("%s%s", before, key), row);
        if (*before) add_key(enrolment, "any", format("%s%s", key, before), row);
        before = key;
    }
}

Enrolment read_enrolment(const char *path) {
    Enrolment enrolment = {.table = read_table(path), .points_row = NOWHERE, .rows = json_object()};
    const Table *table = &enrolment.table;
    if (table->count < 2) refuse("%s needs a row of titles, and then a row per student", path);
    find_header(&enrolment);
    bool is_canvas =
        enrolment.points_row != NOWHERE || column_titled(&enrolment, " sisloginid ") >= 0;
    enrolment.site = is_canvas                                        ? CANVAS
                     : column_titled(&enrolment, " identifier ") >= 0 ? MOODLE
                     : column_titled(&enrolment, " username ") >= 0   ? BLACKBOARD
                                                                      : NO_SITE;
    while (enrolment.first < table->count && !*person_in(&enrolment, enrolment.first))
        enrolment.first++;
    enrolment.columns = reallocate(NULL, (width_of(&enrolment) + 1) * sizeof(Column));
    for (size_t at = 0; at < width_of(&enrolment); at++) {
        Column column = column_at(&enrolment, at);
        if (column.title) enrolment.columns[enrolment.column_count++] = column;
    }
    for (size_t row = enrolment.first; row < table->count; row++)
        index_row(&enrolment, row);
    return enrolment;
}

// 20261234_kim has an ID among its words. A first name alone is not enough.
static int row_by_words(const Enrolment *enrolment, const char *name) {
    int row = find_key(enrolment, "any", folded(name));
    char *rest = format("%s", name);
    for (const char *word; row < 0 && (word = strsep(&rest, " _-()"));)
        if (matches("[0-9]{4}", word) && find_key(enrolment, "any", folded(word)) >= 0)
            row = find_key(enrolment, "any", folded(word));
    return row;
}

// Where the roster has the site's IDs, a name is never tried: it could be a namesake's.
int row_of_student(const Enrolment *enrolment, const Student *student) {
    Label label = student->label;
    if (!label.site) return row_by_words(enrolment, basename(student->name));
    if (label.site != enrolment->site) return row_by_words(enrolment, label.person);
    // The folder of a group in Moodle has the group's number, which may be someone's own too.
    if (label.site == MOODLE && find_key(enrolment, "group", folded(label.person)) != NOWHERE)
        return SEVERAL;
    return find_key(enrolment, "id", plain_id(label.id));
}

int row_of_same_person(const Enrolment *enrolment, const Enrolment *other, size_t row) {
    if (*site_id(other, row)) return find_key(enrolment, "id", site_id(other, row));
    int found = NOWHERE;
    for (size_t column = 0; column < width_of(other) && found < 0; column++) {
        if (!tells_who(other, column)) continue;
        const char *key = folded(cell(&other->table, row, column));
        if (find_key(other, "any", key) == (int)row) found = find_key(enrolment, "any", key);
    }
    return found;
}

const char *person_in(const Enrolment *enrolment, size_t row) {
    const char *name = "";
    if (enrolment->site == CANVAS && !*site_id(enrolment, row)) return "";
    for (size_t column = 0; column < width_of(enrolment); column++)
        if (has_title(enrolment, column, NAMES) && *cell(&enrolment->table, row, column))
            name = format("%s%s%s", name, *name ? " " : "", cell(&enrolment->table, row, column));
    // Canvas makes this one up, for an instructor to see the course as a student does.
    if (strstr(" studenttest teststudent ", format(" %s ", folded(name)))) return "";
    return printable(*name ? name : cell(&enrolment->table, row, 0), false);
}

void guard_names(Enrolment *enrolment) {
    Table *table = &enrolment->table;
    for (size_t column = 0; column < width_of(enrolment); column++) {
        if (!has_title(enrolment, column, NAMES)) continue;
        for (size_t row = enrolment->first; row < table->count; row++) {
            const char *name = cell(table, row, column); // Canvas's own guard is ="=name"
            if (matches("^[=+@-].", name) && !matches("^=\"[^\"]*\"$", name) &&
                !starts_with(table->rows[row].cells.items[column], "=\""))
                set_cell(table, row, column, quoted(name));
        }
    }
}

const char *mark_in(const Enrolment *book, int row, int column) {
    const char *mark = cell(&book->table, (size_t)row, (size_t)column);
    return matches("^(-|needs (grading|marking).*|in progress.*)?$", mark) ? "" : mark;
}

const char *heading_of(const Enrolment *book, size_t column) {
    return cell(&book->table, book->header, column);
}

int same_column(const Enrolment *book, const Enrolment *other, size_t column) {
    return column_titled(book, format(" %s ", folded(heading_of(other, column))));
}
