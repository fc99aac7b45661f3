#include "util.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <iconv.h>
#include <jansson.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { WIDEST_LINE = 400 };

void out_of_memory(void) {
    die("out of memory");
}

// The program is ROOT/build/grader/NAME.
const char *course_root(void) {
    static const char *root;
    if (!root) {
        char *self = realpath("/proc/self/exe", NULL);
        if (!self) die("cannot find out where the course is: %s", strerror(errno));
        root = dirname(dirname(dirname(self)));
    }
    return root;
}

// Jansson is the judge, since the text ends up in JSON.
size_t character_length(const char *at) {
    for (size_t length = 1; length <= strnlen(at, 4); length++) {
        json_auto_t *valid = json_stringn(at, length);
        if (valid) return length;
    }
    return 0;
}

char *printable(const char *text, bool keep_newlines) {
    char *clean = format("%s", text), *end = clean;
    while (*text) {
        size_t length = character_length(text);
        unsigned char first = (unsigned char)*text;
        bool is_control =
            first < ' ' || first == 0x7f || (first == 0xc2 && (unsigned char)text[1] < 0xa0);
        if (length > 0 && (!is_control || (first == '\n' && keep_newlines)))
            end = mempcpy(end, text, length);
        else
            *end++ = first == '\t' ? ' ' : '?';
        text += length > 0 ? length : 1;
    }
    *end = '\0';
    return clean;
}

Text converted(Text text, const char *from, const char *to) {
    iconv_t converter = iconv_open(to, from);
    if (converter == (iconv_t)-1) return (Text){0};
    size_t room = 4 * text.length;
    char *start = reallocate(NULL, room + 1), *end = start;
    bool is_done = iconv(converter, &text.bytes, &text.length, &end, &room) != (size_t)-1;
    iconv_close(converter);
    *end = '\0';
    return is_done ? (Text){.bytes = start, .length = (size_t)(end - start)} : (Text){0};
}

const char *first_lines(const char *text, int lines) {
    const char *start = "";
    for (char *rest = format("%s", text); rest && *rest && lines > 0; lines--)
        start = format("%s%s%.*s", start, *start ? "\n" : "", WIDEST_LINE, strsep(&rest, "\n"));
    return start;
}

bool write_text(const char *path, const char *text) {
    return write_file(path, text, strlen(text));
}

bool is_plain_file(const char *path) {
    struct stat about;
    return lstat(path, &about) == 0 && S_ISREG(about.st_mode);
}

List list_folder(const char *path) {
    List names = {0};
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++)
        if (entries[i]->d_name[0] != '.') add_item(&names, entries[i]->d_name);
    return names;
}

static int remove_entry(const char *path, const struct stat *about, int type, struct FTW *walk) {
    (void)about, (void)type, (void)walk;
    remove(path);
    return 0;
}

void remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
