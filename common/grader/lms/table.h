/* A CSV file that is written back byte for byte, except for the cells that were changed. */
#ifndef GRADER_TABLE_H
#define GRADER_TABLE_H

#include "grader/support/support.h"

/** In place of the index of a row or a column. */
enum { NOT_FOUND = -1, AMBIGUOUS = -2 };

typedef struct {
    List cells; /**< As in the file, with their quotes. */
    const char *line_ending;
} Row;

typedef struct {
    Row *rows;
    int row_count;
    char separator;       /**< A comma, a semicolon or a tab. */
    const char *encoding; /**< The file's. If it is NULL, the bytes are not converted. */
    bool has_bom;         /**< Whether the file starts with a byte order mark. */
} Table;

/** Exits if the file is not a table. */
Table read_table(const char *path);
Text table_bytes(const Table *table);

/** A cell's text, without its quotes and outer spaces. It is empty outside the table. */
const char *cell(const Table *table, int row, int column);

/** `raw` is written as it is: a number, or the result of quoted(). The table grows if necessary. */
void set_cell(Table *table, int row, int column, const char *raw);
void insert_column(Table *table, int column);

/** Text as a cell that a spreadsheet displays, and does not run as a formula. */
const char *quoted(const char *text);

/** Reads a number such as 1,000.5 or 1.000,5. Returns -1 unless it has that decimal separator. */
double parse_number(const char *text, char decimal_separator);

/** Reads a mark such as 9.5 or 9,5. Returns -1 if the text is not a number. */
double parse_mark(const char *text);

#endif
