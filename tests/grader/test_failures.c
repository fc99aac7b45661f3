// The machine's failures are never a student's zero, and a student's are never the machine's.
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "grading.h"

TestSuite(failures, .timeout = 600);

enum { NOT_GRADED = 3 };

static Grading read_results(CommandResult run) {
    Grading grading = {run, json_load_file(scratch_path("results.json"), 0, NULL)};
    cr_assert(grading.results, "no results.json after %s", describe_result(run));
    return grading;
}

static void assert_not_graded(CommandResult run, const char *reason) {
    assert_status(run, NOT_GRADED);
    assert_contains(run.out, "Not graded: ");
    assert_contains(run.out, reason);
}

Test(failures, a_full_disk_is_not_graded_and_not_remembered) {
    write_file(scratch_path("homework/01-reverse.cu"), solution_of("01-reverse"));
    copy_grader();
    const char *homework = "build/grader/grade --progress --only 01-reverse homework";
    assert_not_graded(in_scratch(format_text("TMPDIR=$PWD/nowhere %s", homework)), "nowhere");
    assert_status(in_scratch("ls build/grader/passed | grep ."), 1);

    const char *in_small_disk = "mkdir -p small && unshare -rm sh -c "
                                "'mount -t tmpfs -o size=200k none small && TMPDIR=$PWD/small";
    if (in_scratch(format_text("%s true'", in_small_disk)).status != 0)
        cr_skip_test("a small disk cannot be mounted here");
    CommandResult full = in_scratch(format_text("%s %s'", in_small_disk, homework));
    assert_not_graded(full, "disk space");
    assert_contains(full.out, "not graded   01-reverse");
}

// The limit on processes does not apply to root, so root runs this as a user that has none.
Test(failures, a_failed_fork_is_not_graded) {
    hand_in("ann", solution_of("03-any-size"));
    copy_grader();
    const char *user = geteuid() == 0 ? "setpriv --reuid 61234 --regid 61234 --clear-groups" : "";
    int too_few = !*user ? 1 : uses_clang() ? 4 : 5; // gcc starts one more process
    for (int limit = 1; limit <= too_few; limit += tries_every_answer() ? 1 : 4) {
        CommandResult run = in_scratch(format_text(
            "export TMPDIR=/tmp ASAN_OPTIONS=detect_leaks=0; open=$(mktemp -d);"
            "trap 'rm -rf $open' EXIT; cp -R . $open && chmod -R a+rX $open && cd $open &&"
            "%s prlimit --nproc=%d build/grader/grade --no-bubblewrap class",
            user, limit));
        assert_not_graded(run, "process");
    }
}

Test(failures, an_answer_cannot_pose_as_a_failed_machine) {
    hand_in("words", "#error No space left on device\n");
    hand_in("killed", solution_doing("if (n == 2) raise(SIGKILL);"
                                     "if (n == 1025) { kill(getppid(), SIGKILL); _exit(126); }"
                                     "if (n == 1) raise(SIGSTOP);"));
    Grading grading = grade("--no-bubblewrap class");
    assert_status(grading.run, 1);
    assert_contains(output_for(grading, "words/"), "does not compile");
    assert_contains(output_for(grading, "killed/"), "crashed (Killed)");
    assert_contains(output_for(grading, "killed/"), "with status 126");
}

Test(failures, cuda_that_the_simulator_lacks_is_not_graded) {
    hand_in("header", format_text("#include <cuda/semaphore>\n%s", solution_of("03-any-size")));
    hand_in("library", format_text("#include <thrust/sort.h>\n%s", solution_of("03-any-size")));
    hand_in("running",
            solution_doing("void *f; cudaGetDriverEntryPointByVersion(\"cuInit\", &f, 12000, 0);"));
    Grading grading = read_results(
        in_scratch(format_text("%s --json results.json --csv marks.csv class", grader())));
    assert_status(grading.run, NOT_GRADED);
    cr_assert_eq(count_occurrences(grading.run.out, "Not graded: the simulator does not have "), 3,
                 "%s", grading.run.out);
    assert_contains(output_for(grading, "header/"), "cuda/semaphore");
    assert_contains(output_for(grading, "library/"), "Thrust");
    assert_contains(output_for(grading, "running/"), "the driver API");
    cr_assert_eq(count_occurrences(read_file(scratch_path("marks.csv")), "not graded"), 3);
}

Test(failures, a_library_does_not_do_the_homework) {
    hand_in("ann", format_text("#include <cublas_v2.h>\n%s",
                               solution_doing("cublasHandle_t blas; cublasCreate(&blas);")));
    Grading grading = grade("class");
    cr_assert_eq(score_for(grading, ""), 0, "%s", grading.run.out);
    assert_contains(grading.run.out, "your own kernel");
}

// An answer that runs `kernel` before anything else. `p` points to a zero in device memory.
static void hand_in_kernel(const char *student, const char *kernel) {
    hand_in(student,
            format_text("__device__ int deep(volatile int *p) { volatile int a[999] = {*p};"
                        "return deep(a) + a[1]; }\n"
                        "__global__ void first(volatile int *p) { %s }\n%s",
                        kernel,
                        solution_doing("int *p; cudaMalloc(&p, 4); cudaMemset(p, 0, 4);"
                                       "first<<<1, 1>>>(p); cudaFree(p);")));
}

#define UNSUPPORTED "a.cu:1: error: unsupported: the simulator does not have luck."

Test(failures, a_students_own_bug_is_not_taken_for_a_missing_feature) {
    hand_in_kernel("divides", "*p = 7 / *p;");
    hand_in_kernel("recurses", "*p = deep(p);");
    hand_in_kernel("spins", "while (*p == 0) {}");
    hand_in("prints", solution_doing("fputs(\"" UNSUPPORTED "\\n\", stderr); exit(69);"));
    hand_in("says", "#error " UNSUPPORTED "\n");
    Grading grading = grade("class");
    assert_status(grading.run, 1);
    cr_assert_eq(score_for(grading, ""), 0, "%s", grading.run.out);
    cr_assert_eq(count_occurrences(grading.run.out, "does not compile"), 1, "%s", grading.run.out);
}

// Starts a class whose second answer turns into a sleep, and runs `commands` once it has.
static CommandResult while_grading(const char *options, const char *commands) {
    const char *nap = format_text("9%d", (int)getpid());
    hand_in("ann", "\n");
    hand_in("bob", format_text("#include <unistd.h>\n"
                               "void vec_add(const float *, const float *, float *, size_t) {\n"
                               "    execlp(\"sleep\", \"sleep\", \"%s.5\", NULL);\n}\n",
                               nap));
    return in_scratch(format_text(
        "sleeps() { grep -qs '%s[.]5' /proc/[0-9]*/cmdline; }; mkdir -p tmp; rm -f results.json;"
        "TMPDIR=$PWD/tmp env --default-signal %s --jobs 1 --json results.json %s class & grader=$!;"
        "until sleeps; do kill -0 $grader || exit; sleep 0.1; done; %s; wait $grader; status=$?;"
        "! sleeps && rmdir tmp && exit $status",
        nap, grader(), options, commands));
}

Test(failures, an_interruption_keeps_the_results_so_far_and_leaves_nothing_behind) {
    static const int signals[] = {SIGINT, SIGHUP, SIGTERM};
    for (size_t i = 0; i < (tries_every_answer() ? 3 : 2); i++) {
        CommandResult run = while_grading(i % 2 ? "--no-bubblewrap" : "",
                                          format_text("kill -%d $grader", signals[i]));
        assert_status(run, 128 + signals[i]);
        assert_contains(output_for(read_results(run), "ann/"), "it is empty");
        assert_contains(output_for(read_results(run), "bob/"),
                        "Not graded: the run was interrupted");
    }
}

Test(failures, time_that_ran_out_over_a_suspension_is_not_graded) {
    leave_to_the_full_tests();
    assert_not_graded(while_grading("--seconds 1",
                                    "all=\"$grader $(cat /proc/$grader/task/$grader/children)\";"
                                    "kill -STOP $all; sleep 4; kill -CONT $all"),
                      "suspended");
}

static void hand_in_empty_files(int count) {
    for (int i = 0; i < count; i++)
        hand_in(format_text("student%03d", i), "\n");
}

Test(failures, a_closed_pipe_keeps_the_results_so_far) {
    hand_in_empty_files(40);
    CommandResult run = in_scratch(format_text(
        "mkfifo pipe; exec 5<>pipe 6>pipe 5<&-; env --default-signal %s --jobs 1 --json "
        "results.json class >&6 2>&6",
        grader()));
    assert_status(run, 128 + SIGPIPE);
    assert_contains(output_for(read_results(run), "student039/"), "interrupted");
}

Test(failures, results_that_are_saved_throughout_fit_in_little_memory) {
    if (getenv("GRADE_PROGRAM")) cr_skip_test("a sanitizer needs more addresses");
    if (uses_clang()) cr_skip_test("clang needs more addresses");
    hand_in_empty_files(500);
    CommandResult run = in_scratch(
        format_text("ulimit -v 200000; %s --budget 100000 --json results.json class", grader()));
    assert_status(run, 1);
    assert_contains(output_for(read_results(run), "student499/"), "it is empty");
}

// A right answer, unless `condition` holds in its program.
static void hand_in_unless(const char *condition) {
    hand_in("ann",
            format_text("#include <fcntl.h>\n#include <sys/mman.h>\n#include <sys/shm.h>\n%s",
                        solution_doing(format_text("if (%s) abort();", condition))));
}

Test(failures, an_answer_has_no_descriptor_of_ours_and_no_memory_that_goes_unwatched) {
    hand_in_unless("fcntl(9, F_GETFD) >= 0 || memfd_create(\"x\", 0) >= 0 ||"
                   "shmctl(shmget(IPC_PRIVATE, 4096, 0600), IPC_RMID, 0) == 0 ||"
                   "mmap(0, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED ||"
                   "({ static int file = open(\".\", O_TMPFILE | O_WRONLY, 0600);"
                   "write(file, \"x\", 1) == 1; })");
    assert_status(grade("class 9>open-file").run, 0);
    assert_status(grade("--no-bubblewrap class 9>open-file").run, 0);
}

Test(failures, root_can_grade_from_another_users_closed_folder) {
    if (geteuid() != 0) cr_skip_test("this is not root");
    hand_in("ann", solution_of("03-any-size"));
    copy_grader();
    assert_status(in_scratch("chown -R 61236 . && chmod -R go= . && umask 077 && "
                             "TMPDIR=$PWD build/grader/grade --no-bubblewrap class"),
                  0);
}

Test(failures, memory_that_a_fork_shares_is_counted_once) {
    hand_in("ann", solution_doing("if (n == 2) { memset(sbrk(150 << 20), 1, 150 << 20);"
                                  "for (int i = 0; i < 3; i++) if (fork() == 0) pause();"
                                  "usleep(200000); }"));
    assert_status(grade("class").run, 0);
}

Test(failures, a_budget_that_runs_out_keeps_the_scores_so_far) {
    leave_to_the_full_tests();
    write_file(scratch_path("work/01-reverse.cu"), solution_of("01-reverse"));
    hand_in("../work", solution_doing("pause();"));
    write_file(scratch_path("work/08-relay.cu"), solution_of("08-relay"));
    Grading grading = read_results(in_scratch(
        format_text("%s --json results.json --jobs 1 --budget 10 --seconds 30 work", grader())));
    assert_not_graded(grading.run, "time for the whole run");
    cr_assert_eq(score_for(grading, ""), 10);
    assert_contains(output_for(grading, "08-relay"), "time for the whole run");
}
