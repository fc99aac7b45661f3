#include "scores_csv.h"

#include <math.h>
#include <string.h>

static const char NOT_GRADED[] = "not graded";

static int column_of(const Table *table, const char *title) {
    for (int column = 0; table->row_count > 0 && (size_t)column < table->rows->cells.count;
         column++)
        if (strcmp(cell(table, 0, column), title) == 0) return column;
    return NOT_FOUND;
}

Table read_scores(const char *path) {
    Text start = is_plain_file(path) ? read_file(path, 64) : (Text){0};
    if (!start.bytes || !(strstr(start.bytes, "student") || declared_encoding(start)))
        return (Table){0};
    Table table = read_table(path);
    bool is_ours = column_of(&table, "student") == 0 && column_of(&table, "total") > 0 &&
                   column_of(&table, "max") > 0;
    return is_ours ? table : (Table){0};
}

// Ignores the apostrophe that quoted() may have added, and how accents are stored.
static const char *loose_key(const char *name) {
    name += *name == '\'';
    return format("~%s", matches("[^ -~]", name) ? folded(name) : name + strspn(name, " "));
}

// Maps each name, and each loose key that only one name has, to its row.
static json_t *index_rows(const Table *table) {
    json_t *rows = json_object();
    for (int row = 1; row < table->row_count; row++) {
        const char *name = cell(table, row, 0), *key = loose_key(name);
        json_object_set_new(rows, name, json_integer(row));
        json_object_set_new(rows, key, json_integer(json_object_get(rows, key) ? 0 : row));
    }
    return rows;
}

// Returns 0 if there is none. The file class/ann/03-any-size.cu, graded alone, has the row of ann.
static int row_of(const json_t *rows, const Student *student) {
    const char *keys[] = {normalized(student->name), loose_key(student->name),
                          loose_key(student->folder ? basename(student->name) : student->name)};
    int row = 0;
    for (size_t i = 0; i < COUNT_OF(keys) && !row; i++)
        row = (int)json_integer_value(json_object_get(rows, keys[i]));
    return row;
}

bool has_more_students(const Table *table, const Cohort *cohort) {
    json_auto_t *rows = index_rows(table);
    for (size_t s = 0; s < cohort->count; s++)
        if (!row_of(rows, &cohort->students[s])) return false;
    return (size_t)table->row_count > cohort->count + 1;
}

static void update_total(Table *table, int row, const int *columns) {
    double total = 0; // someone may have typed in half a point
    int maximum = 0;
    bool is_complete = true;
    for (size_t e = 0; e < exercise_count; e++) {
        const char *mark = cell(table, row, columns[e]);
        total += fmax(parse_mark(mark), 0);
        maximum += *mark ? exercises[e].points : 0;
        is_complete &= strcmp(mark, NOT_GRADED) != 0;
    }
    set_cell(table, row, column_of(table, "total"), is_complete ? format("%g", total) : "");
    set_cell(table, row, column_of(table, "max"), format("%d", maximum));
}

void enter_scores(Table *table, const Cohort *cohort) {
    if (table->row_count == 0) {
        table->separator = ',';
        for (int i = 0; i < 3; i++)
            set_cell(table, 0, i, (const char *[]){"student", "total", "max"}[i]);
    }
    for (size_t e = 0; e < exercise_count; e++)
        for (size_t s = 0; s < cohort->count; s++) {
            if (!cohort->students[s].is_assigned[e] || column_of(table, exercises[e].name) >= 0)
                continue;
            int column = column_of(table, "total");
            insert_column(table, column);
            set_cell(table, 0, column, exercises[e].name);
        }
    int columns[MOST_EXERCISES] = {0};
    for (size_t e = 0; e < exercise_count; e++)
        columns[e] = column_of(table, exercises[e].name);
    json_auto_t *rows = index_rows(table);
    for (size_t s = 0; s < cohort->count; s++) {
        const Student *student = &cohort->students[s];
        int row = row_of(rows, student);
        if (!row) {
            row = table->row_count;
            set_cell(table, row, (int)table->rows->cells.count - 1, "");
            set_cell(table, row, 0, quoted(student->name));
        }
        for (size_t e = 0; e < exercise_count; e++) {
            const json_t *result = student->results[e];
            if (student->is_assigned[e] && (is_graded(result) || !*cell(table, row, columns[e])))
                set_cell(table, row, columns[e],
                         is_graded(result) ? format("%d", score_of(result)) : NOT_GRADED);
        }
        update_total(table, row, columns);
    }
}
