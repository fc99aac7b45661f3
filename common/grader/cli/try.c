#include "try.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "grader/harness/runtime/protocol.h"
#include "homework.h"

// Hides the checker's leak warnings, which include the harness's own arrays. The verdict reports
// the student's leaks.
static void show_without_leaks(Text piece) {
    static char line[1024];
    static size_t length;
    static bool is_in_leak;
    for (size_t i = 0; i <= piece.length; i++) {
        if (i < piece.length) line[length++] = piece.bytes[i];
        bool is_whole = length > 0 && (line[length - 1] == '\n' || length == sizeof line - 1);
        if (!is_whole && (piece.length > 0 || length == 0)) continue;
        line[length] = '\0';
        is_in_leak = strstr(line, ": warning: leak: ") || (is_in_leak && starts_with(line, "  "));
        if (!is_in_leak) fwrite(line, 1, length, stdout);
        if (!is_whole) putchar('\n');
        length = 0;
    }
    fflush(stdout);
}

// gdb stops at a finding or a crash anyway. A wrong value has no line, so for that it stops at the
// start of the student's function.
static _Noreturn void debug(const Job *job, const Check *check, bool stops_by_itself,
                            const Settings *settings) {
    List words = {0};
    ADD(&words, "gdb", "-q", "-ex",
        format("set args --check '%s' <ticket %d>/dev/null", check->name, PROTOCOL_FD));
    if (!stops_by_itself) ADD(&words, "-ex", format("break %s", job->exercise->function));
    ADD(&words, "-ex", "run", "./answer");
    printf("== %s, in gdb\n", check->title);
    fflush(stdout);
    if (chdir(job->folder) == 0 && setenv(PROTOCOL_SHOW, "1", 1) == 0 &&
        write_text("ticket", format("%0*d %llu\n", PROTOCOL_TOKEN_LENGTH, 0, settings->seed)))
        execvp("gdb", (char *const *)words.items);
    refuse("cannot run gdb: %s. To install it: sudo apt install gdb", strerror(errno));
}

int try_answer(const char *name, const char *folder, bool in_gdb, const Settings *settings) {
    const Exercise *exercise = one_exercise(name);
    Job job = {.exercise = exercise, .is_debugged = in_gdb, .seconds_left = EXERCISE_SECONDS};
    job.folder = format("%s/build/grader/try-%s", course_root(), exercise->name);
    job.show = in_gdb ? NULL : show_without_leaks;
    remove_tree(job.folder);
    mkdir(job.folder, 0777);
    const char *problem = build_answer(&job, answer_in(folder, exercise)).why;
    if (problem) return puts(printable(problem, true)), EXIT_FAILURE;

    for (const Check *check = exercise->checks; check < exercise->checks + exercise->check_count;
         check++) {
        if (!in_gdb) printf("== %s\n", check->title);
        Verdict verdict = run_check(&job, check, settings);
        if (verdict.score == check->points) continue;
        if (!verdict.is_finding) puts(printable(verdict.why, true)); // that has just been shown
        if (in_gdb) debug(&job, check, verdict.is_finding || verdict.is_crash, settings);
        printf("result = FAIL (to look inside: make try EX=%s GDB=1)\n", exercise->name);
        return EXIT_SUCCESS;
    }
    puts("result = PASS");
    if (in_gdb) debug(&job, exercise->checks, false, settings);
    return EXIT_SUCCESS;
}
