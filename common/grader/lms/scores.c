#include "scores.h"

#include <math.h>
#include <string.h>

#include "grader/support/result.h"

static const char NOT_GRADED[] = "not graded";

// 0 if there is none, since that column is the students'.
static size_t column_of(const Table *table, const char *title) {
    for (size_t column = 1; table->count > 0 && column < table->rows->cells.count; column++)
        if (strcmp(cell(table, 0, column), title) == 0) return column;
    return 0;
}

Table read_scores(const char *path) {
    const char *start = is_plain_file(path) ? read_file(path, 64).bytes : NULL;
    if (!start || !(strstr(start, "student") || strchr("\xff\xfe", *start))) return (Table){0};
    Table table = read_table(path);
    bool is_ours = strcmp(cell(&table, 0, 0), "student") == 0 && column_of(&table, "total") &&
                   column_of(&table, "max");
    return is_ours ? table : (Table){0};
}

// Without the apostrophe that guards a formula, or the form in which a Mac spells accents.
static const char *key_of(const char *name) {
    name += *name == '\'';
    return matches("[^ -~]", name) ? folded(name) : name + strspn(name, " ");
}

static json_t *rows_by_name(const Table *table) {
    json_t *rows = json_object();
    for (size_t row = 1; row < table->count; row++) {
        const char *name = cell(table, row, 0);
        json_object_set_new(rows, name, json_integer((json_int_t)row));
        const char *key = format("~%s", key_of(name));
        json_object_set_new(rows, key,
                            json_integer(json_object_get(rows, key) ? 0 : (json_int_t)row));
    }
    return rows;
}

// A file named by itself, as class/ann/03-any-size.cu, is the work of the student ann.
static size_t row_of(const json_t *rows, const Student *student) {
    const char *names[] = {
        student->name, format("~%s", key_of(student->name)),
        format("~%s", key_of(student->folder ? basename(student->name) : student->name))};
    json_int_t row = 0;
    for (size_t i = 0; i < COUNT_OF(names) && !row; i++)
        row = json_integer_value(json_object_get(rows, names[i]));
    return (size_t)row;
}

bool has_more_students(const Table *table, const Cohort *cohort) {
    json_auto_t *rows = rows_by_name(table);
    for (size_t s = 0; s < cohort->count; s++)
        if (!row_of(rows, &cohort->students[s])) return false;
    return table->count > cohort->count + 1;
}

static void add_up(Table *table, size_t row, const size_t *columns) {
    double total = 0; // someone may have typed in half a point
    int most = 0;
    bool is_whole = true;
    for (size_t e = 0; e < exercise_count; e++) {
        const char *mark = columns[e] ? cell(table, row, columns[e]) : "";
        total += fmax(number_in(mark), 0);
        most += *mark ? exercises[e].points : 0;
        is_whole &= strcmp(mark, NOT_GRADED) != 0;
    }
    set_cell(table, row, column_of(table, "total"), is_whole ? format("%g", total) : "");
    set_cell(table, row, column_of(table, "max"), format("%d", most));
}

void enter_scores(Table *table, const Cohort *cohort) {
    if (table->count == 0) {
        table->separator = ',';
        for (size_t i = 0; i < 3; i++)
            set_cell(table, 0, i, (const char *[]){"student", "total", "max"}[i]);
    }
    size_t columns[MOST_EXERCISES] = {0};
    for (size_t e = 0; e < exercise_count; e++)
        for (size_t s = 0; s < cohort->count && !column_of(table, exercises[e].name); s++) {
            if (!cohort->students[s].is_assigned[e]) continue;
            size_t column = column_of(table, "total");
            insert_column(table, column);
            set_cell(table, 0, column, exercises[e].name);
        }
    for (size_t e = 0; e < exercise_count; e++)
        columns[e] = column_of(table, exercises[e].name);
    json_auto_t *rows = rows_by_name(table);
    for (const Student *student = cohort->students; student < cohort->students + cohort->count;
         student++) {
        size_t row = row_of(rows, student);
        if (!row) {
            row = table->count;
            set_cell(table, row, table->rows->cells.count - 1, "");
            set_cell(table, row, 0, quoted(student->name));
        }
        for (size_t e = 0; e < exercise_count; e++) {
            const json_t *result = student->results[e];
            if (student->is_assigned[e] && (is_graded(result) || !*cell(table, row, columns[e])))
                set_cell(table, row, columns[e],
                         is_graded(result) ? format("%d", score_of(result)) : NOT_GRADED);
        }
        add_up(table, row, columns);
    }
}
