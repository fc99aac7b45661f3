/* ./grade: the command line. docs/grader.md is its manual. */
#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <sched.h>
#include <stdlib.h>

#include "base/version.h"
#include "grader/sandbox/isolation.h"
#include "grader/submissions/find_students.h"
#include "grader/support/text_file.h"
#include "homework.h"
#include "outputs.h"
#include "pool.h"
#include "reports.h"
#include "try.h"

static const char HELP[] =
    "usage: ./grade [OPTION]... PATH...\n"
    "\n"
    "Grades a file, a student's folder, or a class, on the simulator. A class is a folder of "
    "folders,\n"
    "or a download from Canvas, Moodle or Blackboard, zipped or not.\n"
    "Exits with 0 for full marks, 1 for less, 2 for bad usage, and 3 if something was not graded.\n"
    "\n"
    "  --only LIST      the assignment, such as 01,03-any-size; a missing file scores zero\n"
    "  --csv FILE       write a gradebook\n"
    "  --json FILE      write Gradescope's results.json\n"
    "  --roster FILE    the course site's export of its gradebook; shows who handed in nothing\n"
    "  --gradebook OUT  write the roster back with the marks, to upload\n"
    "  --column TITLE   the roster's column for the marks, if it has several\n"
    "  --update         with --csv or --gradebook, change only the rows of those graded now\n"
    "  --feedback DIR   write each student's report to a file there\n"
    "  --due TIME       such as \"2026-03-02 23:59\"; shows who is late in Blackboard's download\n"
    "  --seed N         other sizes and data (1 otherwise)\n"
    "  --one-student    take each folder as one student's, whatever it holds\n"
    "  --jobs N         files to grade at once (one a core otherwise)\n"
    "  --seconds N      processor time for one check (6 otherwise)\n"
    "  --budget N       seconds for the whole run; what is not reached is not graded\n"
    "  --no-bubblewrap  use Landlock as the sandbox, even where bubblewrap works\n"
    "  --allow-no-sandbox  grade even where no sandbox works; answers can then use your files\n"
    "  --list           name the exercises\n"
    "  --progress       hand out the starters to PATH and show progress (make homework)\n"
    "  --try NAME       run that answer in PATH and show its output (make try); --gdb debugs it\n"
    "  --hint NAME      give an exercise's next hint (make hint)\n"
    "  --text FILE      print a file as the grader reads it: no CRLF, byte order mark or UTF-16\n"
    "  --version        print the version\n";

static struct {
    const char *only, *hint, *tried;
    Outputs outputs;
    Settings settings;
    int jobs, is_one_student, no_bubblewrap, allow_no_sandbox, list, progress, in_gdb;
    List paths;
} options = {.settings = {.seed = 1, .cpu_seconds = 6, .deadline = 1e18}};

static const char *remark = "";

static unsigned long long number(const char *name, unsigned long long least,
                                 unsigned long long most) {
    char *end = NULL;
    errno = 0;
    unsigned long long value = strtoull(optarg, &end, 10);
    if (*optarg < '0' || *optarg > '9' || *end || errno || value < least || value > most)
        refuse("%s takes a whole number from %llu to %llu, not \"%s\"", name, least, most, optarg);
    return value;
}

static void read_options(int argc, char **argv) {
    static const struct option known[] = {
        {"only", required_argument, NULL, 'o'},
        {"csv", required_argument, NULL, 'c'},
        {"json", required_argument, NULL, 'n'},
        {"roster", required_argument, NULL, 'R'},
        {"gradebook", required_argument, NULL, 'G'},
        {"column", required_argument, NULL, 'C'},
        {"update", no_argument, NULL, 'U'},
        {"feedback", required_argument, NULL, 'F'},
        {"due", required_argument, NULL, 'D'},
        {"seed", required_argument, NULL, 'r'},
        {"jobs", required_argument, NULL, 'j'},
        {"seconds", required_argument, NULL, 's'},
        {"budget", required_argument, NULL, 'b'},
        {"hint", required_argument, NULL, 'i'},
        {"try", required_argument, NULL, 'y'},
        {"gdb", no_argument, &options.in_gdb, 1},
        {"text", required_argument, NULL, 't'},
        {"help", no_argument, NULL, 'h'},
        {"one-student", no_argument, &options.is_one_student, 1},
        {"no-bubblewrap", no_argument, &options.no_bubblewrap, 1},
        {"allow-no-sandbox", no_argument, &options.allow_no_sandbox, 1},
        {"version", no_argument, NULL, 'v'},
        {"list", no_argument, &options.list, 1},
        {"progress", no_argument, &options.progress, 1},
        {0}};
    cpu_set_t cores;
    options.jobs = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    for (int option; (option = getopt_long(argc, argv, "hj:", known, NULL)) != -1;) {
        if (option == 'h') exit(fputs(HELP, stdout) == EOF);
        if (option == 'v') exit(puts("grade " COURSE_VERSION) == EOF);
        if (option == 't') exit(fputs(read_course_file(optarg), stdout) == EOF || fflush(stdout));
        if (option == '?') refuse("see ./grade --help");
        if (option == 'o')
            options.only = options.only ? format("%s,%s", options.only, optarg) : optarg;
        if (option == 'c') options.outputs.csv = optarg;
        if (option == 'n') options.outputs.json = optarg;
        if (option == 'R') options.outputs.gradebook.roster = optarg;
        if (option == 'G') options.outputs.gradebook.path = optarg;
        if (option == 'C') options.outputs.gradebook.column = optarg;
        if (option == 'U') options.outputs.gradebook.updates = true;
        if (option == 'F') options.outputs.feedback = optarg;
        if (option == 'D') options.outputs.due = optarg;
        if (option == 'y') options.tried = optarg;
        if (option == 'i') options.hint = optarg;
        if (option == 'r') options.settings.seed = number("--seed", 0, ULLONG_MAX);
        if (option == 'j') options.jobs = (int)number("--jobs", 1, 256);
        if (option == 's') options.settings.cpu_seconds = (int)number("--seconds", 1, 60);
        if (option == 'b')
            options.settings.deadline = seconds_now() + (double)number("--budget", 1, 1000000);
    }
    options.paths = (List){(const char **)argv + optind, (size_t)(argc - optind)};
}

// Whoever sets a budget may be killed at its end, so the file is valid throughout.
static void save_results_so_far(const Cohort *cohort) {
    save_json(cohort, remark);
}

// The course's own tests and tools set the variable, because they grade only the course's files.
static SandboxPolicy sandbox_policy(void) {
    const char *trust = getenv("GRADE_TRUST_ANSWERS");
    if (options.progress || (trust && *trust == '1')) return TRUST_ANSWERS;
    return options.allow_no_sandbox ? ALLOW_NO_SANDBOX : REQUIRE_SANDBOX;
}

static void require_private_files_unreadable(void) {
    for (size_t i = 0; i < options.paths.count; i++)
        require_unreadable(options.paths.items[i]);
    for (size_t e = 0; e < exercise_count; e++)
        require_unreadable(exercises[e].folder);
    require_unreadable(options.outputs.gradebook.roster);
}

static int grade(const bool *chosen) {
    static Cohort cohort;
    if (!options.progress) require_private_files_unreadable();
    bool saves_often = options.outputs.json && options.settings.deadline < 1e18;
    if (options.progress) hand_out_starters(options.paths.items[0], chosen);
    cohort = find_students(options.paths,
                           options.progress         ? OWN_HOMEWORK
                           : options.is_one_student ? ONE_STUDENT
                                                    : ANYTHING,
                           chosen);
    open_outputs(&cohort);
    if (options.progress) recall_results(cohort.students);
    hold_signals();
    remark = choose_isolation(!options.no_bubblewrap, sandbox_policy());
    if (saves_often) save_results_so_far(&cohort);
    grade_all(&cohort, options.settings, options.jobs, saves_often ? save_results_so_far : NULL);

    if (options.progress)
        print_progress(cohort.students);
    else
        print_cohort(&cohort);
    fflush(stdout);
    if (!save_outputs(&cohort, remark) || count_ungraded(&cohort)) return EXIT_NOT_GRADED;
    bool full_marks = cohort.count > 0;
    for (size_t s = 0; s < cohort.count; s++) {
        Total total = total_of(&cohort.students[s]);
        bool was_skipped = cohort.students[s].folder && cohort.students[s].has_unread;
        full_marks &= total.maximum > 0 && total.score == total.maximum && !was_skipped;
    }
    return full_marks || options.progress ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    static bool chosen[MOST_EXERCISES];
    read_options(argc, argv);
    load_exercises();
    if (options.only) choose_exercises(options.only, chosen);
    if (options.hint) print_next_hint(options.hint);
    if (options.list) print_exercise_list(options.only ? chosen : NULL);
    if (options.hint || options.list) return EXIT_SUCCESS;
    if (options.paths.count == 0) refuse("name a file or a folder to grade. See ./grade --help");
    if (options.tried)
        return try_answer(options.tried, options.paths.items[0], options.in_gdb, &options.settings);
    if (options.progress &&
        (options.paths.count > 1 || options.outputs.json || options.outputs.csv))
        refuse("--progress takes one folder, and writes no report");
    options.outputs.gradebook.is_assignment_named = options.only;
    check_outputs(options.outputs);
    return grade(options.only ? chosen : NULL);
}
