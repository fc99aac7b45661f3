#include "headers.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "grader/submissions/file_names.h"
#include "source.h"

enum { MOST_HEADERS = 32 };

// The file that `includer` includes as `name`, relative to `top`. NULL unless it is a regular file
// under `top`.
static const char *resolve(const char *top, const char *includer, const char *name) {
    if (*name == '/' || !is_header_name(name)) return NULL;
    char *rest = format("%.*s%s", (int)(basename(includer) - includer), includer, name);
    char *path = format("%s", "");
    struct stat about = {0};
    for (const char *part; (part = strsep(&rest, "/"));) {
        if (strcmp(part, "..") == 0 && !*path) return NULL;
        if (strcmp(part, "..") == 0)
            *strrchr(path, '/') = '\0';
        else if (*part && strcmp(part, ".") != 0)
            path = format("%s/%s", path, part);
        if (*path && (lstat(format("%s%s", top, path), &about) != 0 || S_ISLNK(about.st_mode)))
            return NULL;
    }
    return S_ISREG(about.st_mode) ? path + 1 : NULL;
}

json_t *read_with_headers(const char *path, const char *name, const char **problem) {
    const char *top = format("%.*s.", (int)(basename(path) - path), path), *why = NULL;
    json_t *files = json_object();
    List names = {0};
    add_item(&names, name);
    for (size_t i = 0; i < names.count; i++) {
        const char *file = i == 0 ? path : format("%s/%s", top, names.items[i]);
        if (!read_file(file, 1).bytes && errno != EACCES) // its mode may be the student's doing
            die("cannot read %s: %s", file, strerror(errno));
        const char *text = read_source(file, &why);
        if (i == 0 && text && !text[strspn(text, " \t\n")]) why = "it is empty";
        if (i > MOST_HEADERS) why = format("an answer may have at most %d headers", MOST_HEADERS);
        if (why) {
            *problem = format("%s cannot be graded: %s.", basename(file), why);
            break;
        }
        json_object_set_new(files, names.items[i], json_string(text));
        for (const char *included; (included = next_include(&text));) {
            const char *header = resolve(top, names.items[i], included);
            if (!header || json_object_get(files, header)) continue;
            json_object_set_new(files, header, json_string(""));
            add_item(&names, header);
        }
    }
    free(names.items);
    return files;
}
