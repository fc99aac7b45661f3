/* Collects the errors that nvcc would give, and prints them in the order of their lines. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "program.h"

static int compare_locations(const void *left, const void *right) {
    const Error *x = left, *y = right;
    return x->file != y->file ? strcmp(x->file, y->file) : x->line - y->line;
}

void add_error(Program *program, size_t at, int line, const char *message, const char *advice) {
    Error error = {token_at(program->source, at)->file, line, message, advice};
    for (size_t i = 0; i < program->error_count; i++)
        if (compare_locations(&program->errors[i], &error) == 0) return;
    APPEND(program->errors, program->error_count, error);
}

void exit_on_errors(Program *program) {
    if (program->error_count == 0) return;
    qsort(program->errors, program->error_count, sizeof(Error), compare_locations);
    for (const Error *each = program->errors; each < program->errors + program->error_count; each++)
        fprintf(stderr, "%s:%d: error: %s\n  %s\n", each->file, each->line, each->message,
                each->advice);
    exit(EXIT_FAILURE);
}
