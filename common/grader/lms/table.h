/* A spreadsheet's text file, which is written back as it came but for the cells that were set. */
#ifndef GRADER_TABLE_H
#define GRADER_TABLE_H

#include "grader/support/support.h"

typedef struct {
    List cells; /**< As in the file, with their quotes. */
    const char *ending;
} Row;

typedef struct {
    Row *rows;
    size_t count;
    char separator;       /**< A comma, a semicolon or a tab. */
    const char *encoding; /**< NULL unless it is UTF-16 or UTF-32. */
    bool has_mark;        /**< Whether it starts with a byte order mark. */
} Table;

/** Stops if the file is no table. */
Table read_table(const char *path);

/** A cell's text in UTF-8, without quotes or spaces around it. Empty beyond the table's edge. */
const char *cell(const Table *table, size_t row, size_t column);

/** Reads 9.5 and 9,5. Negative if the text is no such number. */
double number_in(const char *text);

/** `raw` is written as it is: a number, or what quoted() returns. A row past the last is added. */
void set_cell(Table *table, size_t row, size_t column, const char *raw);
void insert_column(Table *table, size_t column);

/** Text as a cell that a spreadsheet shows, and does not run as a formula. */
const char *quoted(const char *text);

/** Text, such as a mark, with quotes only if it needs them. */
const char *as_cell(const Table *table, const char *text);

Text table_bytes(const Table *table);

#endif
