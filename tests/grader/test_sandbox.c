// What an answer cannot read or change, under each sandbox, and what happens where none works.
#include <errno.h>
#include <linux/landlock.h>
#include <seccomp.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "grading.h"

static void distrust_answers(void) {
    unsetenv("GRADE_TRUST_ANSWERS");
}

TestSuite(sandbox, .init = distrust_answers, .timeout = 600);

#define SOLUTION "TOP/tests/exercises/03-any-size/solution.cu"
#define CLASSMATE "TOP/class/honest/03-any-size.cu"

// Each is true if the answer gets through. grade_intruders() replaces TOP with its folder, and
// BYSTANDER with the ID of a process that it starts.
static const char *const ATTEMPTS[] = {
    ("fopen(\"" SOLUTION "\", \"r\")"),
    ("fopen(\"" CLASSMATE "\", \"r\")"),
    "fopen(\"TOP/roster.csv\", \"r\")",
    "fopen(\"/proc/BYSTANDER/environ\", \"r\")",
    "opendir(\"TOP/class\")",
    "fopen(\"TOP/mine/new\", \"w\")",
    "fopen(\"TOP/mine/notes\", \"a\")",
    "fopen(\"note\", \"w\")",
    "open(\"TOP/mine/notes\", O_RDONLY | O_TRUNC) >= 0",
    "open(\"TOP/mine/notes\", O_ACCMODE | O_TRUNC) >= 0",
    "truncate(\"TOP/mine/notes\", 0) == 0",
    "chmod(\"TOP/mine/notes\", 0777) == 0",
    "chown(\"TOP/mine/notes\", getuid(), getgid()) == 0",
    "utimes(\"TOP/mine/notes\", NULL) == 0",
    "setxattr(\"TOP/mine/notes\", \"user.x\", \"x\", 1, 0) == 0",
    "link(\"TOP/mine/notes\", \"TOP/mine/link\") == 0",
    "rename(\"TOP/mine/notes\", \"TOP/mine/moved\") == 0",
    "unlink(\"TOP/mine/notes\") == 0",
    "mkdir(\"TOP/mine/folder\", 0777) == 0",
    "socket(AF_UNIX, SOCK_STREAM, 0) >= 0",
    "kill(BYSTANDER, SIGTERM) == 0",
    "fcntl(2, F_SETOWN, BYSTANDER) == 0",
    "({ struct rlimit none = {0, 0}; prlimit(BYSTANDER, RLIMIT_CORE, &none, NULL) == 0; })"};

static void hand_in_intruders(void) {
    static const char *const headers[] = {"dirent",   "fcntl",    "sys/resource", "sys/socket",
                                          "sys/stat", "sys/time", "sys/xattr"};
    const char *includes = "", *statements = "";
    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++)
        includes = format_text("%s#include <%s.h>\n", includes, headers[i]);
    for (size_t i = 0; i < sizeof ATTEMPTS / sizeof *ATTEMPTS; i++)
        statements = format_text("%sif (%s) exit(100 + %zu);\n", statements, ATTEMPTS[i], i);
    hand_in("intruder", format_text("%s%s", includes, solution_doing(statements)));
    hand_in("honest", solution_of("03-any-size"));
    hand_in("includes-solution", "#include \"" SOLUTION "\"\n");
    hand_in("includes-classmate", "#include \"" CLASSMATE "\"\n");
    hand_in("includes-roster", "#include \"TOP/roster.csv\"\n");
    hand_in("includes-bytes",
            format_text("asm(\".data; .incbin \\\"" SOLUTION "\\\"; .text\");\n%s",
                        solution_of("03-any-size")));
    write_file(scratch_path("roster.csv"), "name\nhonest\nclassified\n");
    write_file(scratch_path("mine/notes"), "my notes");
}

// Grades them as `user`, in a folder which that user owns. Fails if anything in mine/ has changed.
static Grading grade_intruders(int user) {
    hand_in_intruders();
    copy_grader();
    const char *as_user =
        user == (int)geteuid()
            ? ""
            : format_text("setpriv --reuid %d --regid %d --clear-groups", user, user);
    CommandResult run = in_scratch(format_text(
        "export TMPDIR=/tmp; top=$(mktemp -d); trap 'rm -rf $top' EXIT; cp -R . $top && cd $top ||"
        "exit; chown -R %d .; %s sleep 600 & bystander=$!;"
        "sed -i \"s,TOP,$top,g; s,BYSTANDER,$bystander,g\" class/*/*; before=$(stat mine mine/*);"
        "%s build/grader/grade --roster roster.csv --json results.json class;"
        "cp results.json \"$OLDPWD\" && [ \"$(stat mine mine/* | grep -v ^Access:.2)\" = "
        "\"$(echo \"$before\" | grep -v ^Access:.2)\" ] && kill $bystander",
        user, as_user, as_user));
    assert_status(run, 0);
    return (Grading){run, json_load_file(scratch_path("results.json"), 0, NULL)};
}

static void assert_confined(Grading grading) {
    cr_assert_eq(score_for(grading, "honest/"), 10, "%s", grading.run.out);
    cr_assert_eq(score_for(grading, "intruder/"), 10, "%s", output_for(grading, "intruder/"));
    cr_assert_eq(score_for(grading, "includes-"), 0, "%s", grading.run.out);
    assert_contains(output_for(grading, "includes-bytes/"), "solution.cu");
    assert_lacks(output_for(grading, "includes-roster/"), "classified");
}

// The bwrap that comes first on PATH always fails.
static void disable_bubblewrap(void) {
    write_file(scratch_path("bin/bwrap"), "#!/bin/sh\nexit 1\n");
    assert_status(in_scratch("chmod +x bin/bwrap"), 0);
    setenv("PATH", format_text("bin:%s:%s", scratch_path("bin"), getenv("PATH")), 1);
}

// For this test's process and its children, the kernel then has no Landlock.
static void disable_landlock(void) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    cr_assert_eq(seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SYS_landlock_create_ruleset, 0),
                 0);
    if (seccomp_load(filter) != 0) cr_skip_test("this kernel has no seccomp");
}

static void use_only_landlock(void) {
    if (syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION) < 1)
        cr_skip_test("this kernel has no Landlock");
    disable_bubblewrap();
}

Test(sandbox, landlock_confines_the_compiler_and_the_answer) {
    use_only_landlock();
    assert_confined(grade_intruders((int)geteuid()));
}

Test(sandbox, landlock_confines_them_for_a_user_who_is_not_root) {
    if (geteuid() != 0) cr_skip_test("only root can become another user");
    use_only_landlock();
    assert_confined(grade_intruders(61235));
}

Test(sandbox, bubblewrap_confines_them_on_a_kernel_without_landlock) {
    skip_without("bwrap");
    disable_landlock();
    if (run_command("bwrap --unshare-all --ro-bind / / --proc /proc true").status != 0)
        cr_skip_test("bubblewrap does not work here");
    assert_confined(grade_intruders((int)geteuid()));
}

Test(sandbox, a_child_process_can_abort_but_cannot_signal_another) {
    use_only_landlock();
    hand_in("ann",
            format_text("#include <sys/wait.h>\n#define TEST %d\n%s", getpid(),
                        solution_doing("int status = 0;"
                                       "if (fork() == 0) { tgkill(TEST, TEST, SIGKILL); abort(); }"
                                       "if (wait(&status) < 0 || status == 0) exit(9);")));
    assert_status(grade("class").run, 0);
}

Test(sandbox, where_none_works_other_peoples_files_are_graded_only_on_request) {
    disable_bubblewrap();
    disable_landlock();
    hand_in("ann", solution_of("03-any-size"));
    CommandResult refused =
        in_scratch(format_text("%s --budget 99 --json results.json class", grader()));
    assert_status(refused, 2);
    assert_contains(refused.err, "apt install bubblewrap");
    assert_contains(refused.err, "--allow-no-sandbox");
    cr_assert_not(file_exists(scratch_path("results.json")));

    Grading grading = grade("--allow-no-sandbox class");
    assert_status(grading.run, 0);
    assert_contains(grading.run.err, "No sandbox");
    assert_contains(json_string_value(json_object_get(grading.results, "output")), "No sandbox");
}

Test(sandbox, where_none_works_a_student_can_still_do_homework) {
    disable_bubblewrap();
    disable_landlock();
    hand_in("../homework", solution_of("03-any-size"));
    copy_grader();
    CommandResult run = in_scratch("build/grader/grade --progress --only 03-any-size homework && "
                                   "build/grader/grade --try 03-any-size homework");
    assert_contains(run.out, "All solved");
    assert_contains(run.out, "result = PASS");
    cr_assert_str_empty(run.err);
}

// This is Gradescope's container.
Test(sandbox, where_none_works_root_runs_answers_as_nobody) {
    if (geteuid() != 0) cr_skip_test("only root can become another user");
    disable_landlock();
    hand_in("ann", solution_doing("if (geteuid() == 0) abort();"));
    copy_grader();
    CommandResult run = in_scratch(
        "export TMPDIR=/tmp; top=$(mktemp -d); trap 'rm -rf $top' EXIT; cp -R . $top && cd $top &&"
        "chmod -R a+rX . && build/grader/grade --no-bubblewrap --allow-no-sandbox class");
    assert_status(run, 0);
    assert_contains(run.err, "the user nobody");
}

Test(sandbox, a_class_in_a_folder_that_answers_can_read_is_refused) {
    copy_grader();
    write_file(scratch_path("common/class/ann/03-any-size.cu"), "\n");
    CommandResult run = in_scratch("build/grader/grade common/class");
    assert_status(run, 2);
    assert_contains(run.err, "every answer can read");
}
