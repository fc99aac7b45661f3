#include "table.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "grader/submissions/file_names.h"

enum { LARGEST_TABLE = 32 << 20, SAMPLE_LINES = 12 };

static const char MARK[] = "\ufeff";

// The end of the cell at `at`, or NULL if its quote is never closed.
static const char *end_of_cell(const char *at, const char *stops) {
    while (*at == ' ')
        at++;
    while (*at == '"') {
        at = strchr(at + 1, '"');
        if (!at++) return NULL;
    }
    return at + strcspn(at, stops);
}

// "Kim, Minji" and 9,5 have commas, so a tab or a semicolon wins on the line that has the most.
static char separator_of(const char *text) {
    char best = ',';
    size_t most = 0;
    for (int line = 0; line < SAMPLE_LINES && *text; line++) {
        size_t counts[3] = {0};
        for (const char *end; (end = end_of_cell(text, ",;\t\r\n")); text = end + 1) {
            text = end;
            if (!*end || *end == '\r' || *end == '\n') break;
            counts[*end == ',' ? 0 : *end == ';' ? 1 : 2]++;
        }
        for (int i = 2; i >= 0; i--)
            if (counts[i] > most) most = counts[i], best = ",;\t"[i];
        if (most >= 2) break;
        text += strspn(text, "\r\n");
    }
    return best;
}

static Row *add_row(Table *table, const char *ending) {
    table->rows = reallocate(table->rows, (table->count + 1) * sizeof(Row));
    table->rows[table->count] = (Row){.ending = ending};
    return &table->rows[table->count++];
}

Table read_table(const char *path) {
    Text text = read_file(path, LARGEST_TABLE + 1);
    if (!text.bytes) refuse("%s: %s", path, strerror(errno));
    Table table = {.encoding = declared_encoding(text)};
    if (text.length > LARGEST_TABLE) refuse("%s is too large for a gradebook", path);
    if (table.encoding) text = convert(text, table.encoding, "UTF-8");
    if (!text.bytes || memchr(text.bytes, 0, text.length))
        refuse("%s is not plain text. Export it, or save it, as CSV", path);
    table.has_mark = starts_with(text.bytes, MARK);
    const char *at = text.bytes + (table.has_mark ? strlen(MARK) : 0);
    table.separator = separator_of(at);
    const char stops[] = {table.separator, '\r', '\n', '\0'};
    while (*at) {
        Row *row = add_row(&table, "");
        do {
            const char *end = end_of_cell(at, stops);
            if (!end) refuse("%s: a quote in row %zu is never closed", path, table.count);
            add_item(&row->cells, format("%.*s", (int)(end - at), at));
            at = end;
        } while (*at == table.separator && at++);
        size_t returns = strspn(at, "\r");
        row->ending = format("%.*s", (int)(at[returns] == '\n' ? returns + 1 : returns), at);
        at += strlen(row->ending);
    }
    return table;
}

const char *cell(const Table *table, size_t row, size_t column) {
    if (row >= table->count || column >= table->rows[row].cells.count) return "";
    const char *raw = table->rows[row].cells.items[column];
    raw += strspn(raw, " ");
    if (!strpbrk(raw, "\" ")) return decode_name(raw);
    if (starts_with(raw, "=\"")) raw++; // a way to keep a spreadsheet from reading a number
    char *text = format("%s", raw), *end = text;
    for (const char *at = raw + (*raw == '"'); *at; at++)
        if (*raw != '"' || *at != '"' || at[1] == '"')
            *end++ = *raw == '"' && *at == '"' ? *at++ : *at;
    while (end > text && end[-1] == ' ')
        end--;
    *end = '\0';
    return decode_name(text + strspn(text, " "));
}

double number_in(const char *text) {
    char plain[32];
    if (!matches("^[0-9]+([.,][0-9]+)?$", text)) return -1;
    snprintf(plain, sizeof plain, "%s", text);
    if (strchr(plain, ',')) *strchr(plain, ',') = '.';
    return strtod(plain, NULL);
}

void set_cell(Table *table, size_t row, size_t column, const char *raw) {
    while (table->count <= row) {
        const char *ending = table->count && *table->rows->ending ? table->rows->ending : "\n";
        if (table->count && !*table->rows[table->count - 1].ending)
            table->rows[table->count - 1].ending = ending;
        add_row(table, ending);
    }
    List *cells = &table->rows[row].cells;
    while (cells->count <= column)
        add_item(cells, "");
    cells->items[column] = raw;
}

void insert_column(Table *table, size_t column) {
    for (Row *row = table->rows; row < table->rows + table->count; row++) {
        if (row->cells.count < column || row->cells.count == 1) continue;
        add_item(&row->cells, "");
        const char **at = row->cells.items + column;
        memmove(at + 1, at, (row->cells.count - 1 - column) * sizeof *at);
        *at = "";
    }
}

// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
const char *quoted(const char *text) {
    char first = text[strspn(text, " ")];
    char *raw = reallocate(NULL, 2 * strlen(text) + 4);
    char *end = stpcpy(raw, first && strchr("=+-@", first) ? "\"'" : "\"");
    for (; *text; *end++ = *text++)
        if (*text == '"') *end++ = '"';
    memcpy(end, "\"", 2);
    return raw;
}

const char *as_cell(const Table *table, const char *text) {
    bool is_plain = !strchr(text, table->separator) && matches("^([[:alnum:] .,/]*|-)$", text);
    return is_plain ? text : quoted(text);
}

Text table_bytes(const Table *table) {
    Text text = {0};
    FILE *file = open_memstream(&text.bytes, &text.length);
    if (!file) die("out of memory");
    fputs(table->has_mark ? MARK : "", file);
    for (const Row *row = table->rows; row < table->rows + table->count; row++) {
        for (size_t i = 0; i < row->cells.count; i++)
            fprintf(file, "%.*s%s", i > 0, &table->separator, row->cells.items[i]);
        fputs(row->ending, file);
    }
    if (fclose(file) != 0) die("out of memory");
    return table->encoding ? convert(text, "UTF-8", table->encoding) : text;
}
