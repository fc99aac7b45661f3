// `save_three_files STEP ACTION` saves the files a, b and c as one set. Each write and each rename
// is a step. At step number STEP, the operation fails (ACTION 0) or the signal ACTION arrives.
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static long steps_left, action;

static bool step_succeeds(void) {
    if (--steps_left != 0) return true;
    if (action) return raise((int)action) == 0;
    errno = ENOSPC;
    return false;
}

static int unreliable_rename(const char *from, const char *to) {
    return step_succeeds() ? rename(from, to) : -1;
}

#define rename unreliable_rename
#include "save.h"

static bool write_text(FILE *file, const void *text) {
    return fputs(text, file) >= 0 && step_succeeds();
}

int main(int argc, char **argv) {
    if (argc != 3) return EXIT_USAGE;
    steps_left = strtol(argv[1], NULL, 10);
    action = strtol(argv[2], NULL, 10);
    signal(SIGINT, SIG_DFL); // a shell starts a background job with this signal ignored
    begin_file_set();
    save_file_safely("a", write_text, "new");
    save_file_safely("b", write_text, "new");
    save_file_safely("c", write_text, "new");
    commit_file_set();
    return EXIT_SUCCESS;
}
