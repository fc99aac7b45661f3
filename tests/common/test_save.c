// A set of files is replaced together or not at all, wherever the saving stops.
#include <signal.h>

#include "support.h"

static void build_program(void) {
    assert_status(run_command("cc -D_GNU_SOURCE -Icommon tests/common/save_three_files.c -o %s",
                              shell_quote(scratch_path("program"))),
                  0);
}

TestSuite(file_set, .init = build_program, .timeout = 300);

// The files a and c exist, and b does not. So there are 3 writes, and then 2 + 3 renames.
enum { WRITES = 3, STEPS = 8 };
static const char OLD[] = "./a:old\n./c:old\n", NEW[] = "./a:new\n./b:new\n./c:new\n";

// Returns the exit status, and then each file in the folder with its contents.
static const char *save(int step, int action) {
    return run_command("cd %s && rm -rf out && mkdir out && cd out && echo old | tee a >c && "
                       "{ ../program %d %d; echo $?; grep -r '' . | LC_ALL=C sort; }",
                       shell_quote(scratch_dir()), step, action)
        .out;
}

Test(file_set, a_failure_at_any_step_keeps_all_the_old_files) {
    for (int step = 1; step <= STEPS; step++)
        cr_assert_str_eq(save(step, 0), format_text("1\n%s", OLD), "at step %d", step);
    cr_assert_str_eq(save(STEPS + 1, 0), format_text("0\n%s", NEW));
}

Test(file_set, an_interrupt_at_any_step_leaves_the_old_set_or_the_new_one) {
    const int signals[] = {SIGINT, SIGTERM};
    for (int k = 0; k < 2; k++)
        for (int step = 1; step <= STEPS; step++)
            cr_assert_str_eq(save(step, signals[k]),
                             format_text("%d\n%s", 128 + signals[k], step <= WRITES ? OLD : NEW),
                             "at step %d", step);
}

Test(file_set, even_a_kill_mixes_nothing_and_deletes_nothing) {
    for (int step = 1; step <= STEPS; step++) {
        const char *files = save(step, SIGKILL);
        bool has_old = strstr(files, "/a:old") || strstr(files, "/c:old");
        cr_assert_not(has_old && strstr(files, "/a:new"), "at step %d:\n%s", step, files);
        cr_assert_eq(count_occurrences(files, ":old\n"), 2, "at step %d:\n%s", step, files);
    }
}
