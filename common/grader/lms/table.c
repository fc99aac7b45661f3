#include "table.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "grader/support/encoding.h"

enum { LARGEST_TABLE = 32 << 20, SAMPLE_LINES = 12 };

static const char BOM[] = "\ufeff";

// Returns the end of the cell that starts at `at`, or NULL if its quote is never closed.
static const char *end_of_cell(const char *at, const char *stops) {
    at += strspn(at, " ");
    while (*at == '"') {
        at = strchr(at + 1, '"');
        if (!at++) return NULL;
    }
    return at + strcspn(at, stops);
}

// Takes the most frequent separator in the first line that has several. A comma loses a tie,
// because it also occurs in names and numbers.
static char find_separator(const char *text) {
    static const char candidates[] = "\t;,";
    char best = ',';
    int most = 0;
    for (int line = 0; line < SAMPLE_LINES && *text && most < 2; line++) {
        int counts[3] = {0};
        for (const char *end; (end = end_of_cell(text, "\t;,\r\n")); text = end + 1) {
            text = end;
            if (!*end || *end == '\r' || *end == '\n') break;
            counts[strchr(candidates, *end) - candidates]++;
        }
        for (int i = 0; i < 3; i++)
            if (counts[i] > most) most = counts[i], best = candidates[i];
        text += strspn(text, "\r\n");
    }
    return best;
}

Table read_table(const char *path) {
    Text text = read_file(path, LARGEST_TABLE + 1);
    if (!text.bytes) refuse("%s: %s", path, strerror(errno));
    if (text.length > LARGEST_TABLE) refuse("%s is too large for a gradebook", path);
    Table table = {.encoding = encoding_of(text)};
    if (table.encoding) text = convert(text, table.encoding, "UTF-8");
    if (!text.bytes || memchr(text.bytes, 0, text.length))
        refuse("%s is not plain text. Export it, or save it, as CSV in UTF-8", path);
    table.has_bom = starts_with(text.bytes, BOM);
    const char *at = text.bytes + (table.has_bom ? strlen(BOM) : 0);
    table.separator = find_separator(at);
    const char stops[] = {table.separator, '\r', '\n', '\0'};
    while (*at) {
        Row row = {0};
        do {
            const char *end = end_of_cell(at, stops);
            if (!end) refuse("%s: a quote in row %d is never closed", path, table.row_count + 1);
            add_item(&row.cells, format("%.*s", (int)(end - at), at));
            at = end;
        } while (*at == table.separator && at++);
        int returns = (int)strspn(at, "\r");
        row.line_ending = format("%.*s", at[returns] == '\n' ? returns + 1 : returns, at);
        at += strlen(row.line_ending);
        APPEND(table.rows, table.row_count, row);
    }
    return table;
}

Text table_bytes(const Table *table) {
    Text text = {0};
    append_text(&text, "%s", table->has_bom ? BOM : "");
    for (const Row *row = table->rows; row < table->rows + table->row_count; row++) {
        for (size_t i = 0; i < row->cells.count; i++)
            append_text(&text, "%.*s%s", i > 0, &table->separator, row->cells.items[i]);
        append_text(&text, "%s", row->line_ending);
    }
    Text encoded = table->encoding ? convert(text, "UTF-8", table->encoding) : text;
    return encoded.bytes ? encoded : text; // a code page may lack the letters of a new name
}

const char *cell(const Table *table, int row, int column) {
    if (row < 0 || row >= table->row_count || (size_t)column >= table->rows[row].cells.count)
        return "";
    const char *raw = normalized(table->rows[row].cells.items[column]);
    raw += strspn(raw, " ");
    if (starts_with(raw, "=\"")) raw++; // spreadsheets write ="007" to keep the zeros
    bool is_quoted = *raw == '"';
    char *text = format("%s", raw), *end = text;
    for (const char *at = raw + is_quoted; *at; at++)
        if (!is_quoted || *at != '"')
            *end++ = *at;
        else if (at[1] == '"')
            *end++ = *at++;
    while (end > text && end[-1] == ' ')
        end--;
    *end = '\0';
    return text + strspn(text, " ");
}

void set_cell(Table *table, int row, int column, const char *raw) {
    while (table->row_count <= row) {
        Row *last = table->row_count > 0 ? &table->rows[table->row_count - 1] : NULL;
        const char *ending = last && *table->rows->line_ending ? table->rows->line_ending : "\n";
        if (last && !*last->line_ending) last->line_ending = ending;
        APPEND(table->rows, table->row_count, (Row){.line_ending = ending});
    }
    List *cells = &table->rows[row].cells;
    while (!cells->items || cells->count <= (size_t)column)
        add_item(cells, "");
    cells->items[column] = raw;
}

void insert_column(Table *table, int column) {
    for (Row *row = table->rows; row < table->rows + table->row_count; row++) {
        if (row->cells.count < (size_t)column || row->cells.count == 1) continue;
        add_item(&row->cells, "");
        const char **at = row->cells.items + column;
        memmove(at + 1, at, (row->cells.count - 1 - (size_t)column) * sizeof *at);
        *at = "";
    }
}

// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
const char *quoted(const char *text) {
    Text raw = {0};
    append_text(&raw, "\"%s", matches("^ *[=+@-]", text) ? "'" : "");
    for (; *text; text++)
        append_text(&raw, *text == '"' ? "\"%c" : "%c", *text);
    return format("%s\"", raw.bytes);
}

double parse_number(const char *text, char decimal_separator) {
    const char *pattern = decimal_separator == '.'
                              ? "^([0-9]+|[1-9][0-9]{0,2}(([, ']|’)[0-9]{3})+)(\\.[0-9]+)?$"
                              : "^([0-9]+|[1-9][0-9]{0,2}(([. ']|’)[0-9]{3})+)(,[0-9]+)?$";
    if (!matches(pattern, text)) return -1;
    char *plain = format("%s", text), *end = plain;
    for (; *text; text++)
        if (*text == decimal_separator || (*text >= '0' && *text <= '9'))
            *end++ = *text == ',' ? '.' : *text;
    *end = '\0';
    return strtod(plain, NULL);
}

double parse_mark(const char *text) {
    return parse_number(text, matches(",[0-9]+$", text) ? ',' : '.');
}
