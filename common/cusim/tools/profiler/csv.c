#include <string.h>

#include "output.h"

// The fields of CusimCounts, in order. The last field, `launches`, has no column.
static const char HEADER[] =
    "kernel,file,line,global_load_requests,global_load_sectors,global_store_requests,"
    "global_store_sectors,shared_load_requests,shared_load_wavefronts,shared_store_requests,"
    "shared_store_wavefronts,least_global_load_sectors,least_global_store_sectors,"
    "least_shared_load_wavefronts,least_shared_store_wavefronts,global_atomics,shared_atomics,"
    "atomic_collisions,barriers,requests,active_lanes,matrix_instructions,matrix_multiply_adds,"
    "bulk_copy_sectors,global_load_bytes,global_store_bytes,distinct_load_sectors,"
    "distinct_store_sectors,local_array_accesses\n";

// ./ keeps a spreadsheet from taking a name such as =x.cu for a formula.
static void write_path(FILE *file, const char *path) {
    const char *quote = strpbrk(path, ",\"\r\n") ? "\"" : "";
    fprintf(file, "%s%s", quote, strchr("=+-@\t\r", *path) ? "./" : "");
    for (; *path; path++)
        fprintf(file, *path == '"' ? "\"%c" : "%c", *path);
    fputs(quote, file);
}

static void write_row(FILE *file, const CusimLineCounts *row) {
    fprintf(file, "%s,", row->kernel);
    write_path(file, row->file);
    fprintf(file, ",%d", row->line);
    for (size_t field = 0; field + 1 < COUNT_FIELDS; field++)
        fprintf(file, ",%zu", ((const size_t *)&row->counts)[field]);
    fputc('\n', file);
}

void write_table(FILE *file, const Profile *profile) {
    fputs(HEADER, file);
    for (size_t i = 0; i < profile->count; i++)
        for (size_t line = 0; line < profile->kernels[i].line_count; line++)
            write_row(file, &profile->kernels[i].lines[line].of);
}
