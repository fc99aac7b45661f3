#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "support.h"

// This executable is ROOT/build/grader/NAME, so ROOT is three levels up.
const char *course_root(void) {
    static const char *root;
    if (!root) {
        char *self = realpath("/proc/self/exe", NULL);
        if (!self) die("cannot find out where the course is: %s", strerror(errno));
        root = dirname(dirname(dirname(self)));
    }
    return root;
}

bool write_text(const char *path, const char *text) {
    return write_file(path, text, strlen(text));
}

bool is_plain_file(const char *path) {
    struct stat info;
    return lstat(path, &info) == 0 && S_ISREG(info.st_mode);
}

bool is_newer(const char *path, const char *other) {
    struct stat a, b;
    if (stat(path, &a) != 0 || stat(other, &b) != 0) return false;
    return a.st_mtime != b.st_mtime ? a.st_mtime > b.st_mtime
                                    : a.st_mtim.tv_nsec > b.st_mtim.tv_nsec;
}

List list_folder(const char *path) {
    List names = {0};
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++)
        if (entries[i]->d_name[0] != '.') add_item(&names, entries[i]->d_name);
    return names;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    remove(path);
    return 0;
}

void remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
