#include "marks.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#include "support.h"

static void free_cases(struct criterion_test_params *cases) {
    cr_free(cases->params);
}

struct criterion_test_params find_cases(const char *folders, int (*wanted)(const char *file)) {
    char pattern[128];
    snprintf(pattern, sizeof pattern, "%s/*.cu", folders);
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0) {
        fprintf(stderr, "there is no %s; run this from the top of the checkout\n", pattern);
        exit(1);
    }
    Case *cases = cr_calloc(found.gl_pathc, sizeof(Case));
    size_t count = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i], *file = strrchr(path, '/') + 1;
        if (!wanted(file)) continue;
        Case *next = &cases[count++];
        snprintf(next->folder, sizeof next->folder, "%.*s", (int)(file - 1 - path), path);
        snprintf(next->file, sizeof next->file, "%s", file);
    }
    globfree(&found);
    return cr_make_param_array(Case, cases, count, free_cases);
}

const char *case_source(const Case *test_case) {
    return read_file(format_text("%s/%s", test_case->folder, test_case->file));
}

static const char *rest_of_line(const char *text) {
    return format_text("%.*s", (int)strcspn(text, "\n"), text);
}

const char *mark_on_line(const char *source, int line, const char *mark) {
    for (int at = 1; at < line; at++) {
        source = strchr(source, '\n');
        if (source == NULL) return NULL;
        source++;
    }
    const char *text = rest_of_line(source);
    return next_mark(&text, mark);
}

const char *next_mark(const char **cursor, const char *mark) {
    const char *found = strstr(*cursor, mark);
    if (found == NULL) return NULL;
    *cursor = found + strlen(mark);
    return rest_of_line(*cursor);
}
