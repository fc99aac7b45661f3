#include "sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "grader/harness/runtime/protocol.h"
#include "grader/support/exercises.h"
#include "supervise.h"
#include "syscalls.h"

enum { NOBODY = 65534, MOST_DESCRIPTORS = 256 };

typedef enum {
    BUBBLEWRAP, // it sees the compiler, common/ and its own folder, and has no network
    OTHER_USER, // the grader is root, and runs it as nobody, on a copy of what the compiler needs
    SAME_USER
} Isolation;

static const char *const COURSE_PARTS[] = {"common", "build/cusim/bin", "build/cusim/lib",
                                           "build/grader/check", NULL};

static Isolation isolation = SAME_USER;
static List hidden_paths;
static char *scratch;
static const char *trouble; // why no answer can be graded, if so

const char *course_path(const char *path) {
    const char *top = isolation == OTHER_USER ? scratch : course_root();
    return format("%s/%s", isolation == BUBBLEWRAP ? "/course" : top, path);
}

const char *job_path(pid_t worker) {
    return format("%s/job-%d", scratch, (int)worker);
}

const char *new_job_folder(void) {
    const char *folder = job_path(getpid());
    if (trouble) die("%s", trouble);
    if (mkdir(folder, 0700) != 0 || (isolation == OTHER_USER && chown(folder, NOBODY, NOBODY) != 0))
        die("cannot create %s: %s", folder, strerror(errno));
    return folder;
}

static void remove_scratch(void) {
    remove_tree(scratch);
}

// Others may pass through it to their own folder, but not list it.
static void make_scratch(const char *parent) {
    struct statvfs disk;
    scratch = format("%s/grade-XXXXXX", parent);
    if (!mkdtemp(scratch) || chmod(scratch, 0711) != 0 || statvfs(scratch, &disk) != 0)
        trouble = format("cannot create a folder in %s: %s", parent, strerror(errno));
    else if (disk.f_flag & ST_NOEXEC)
        trouble = format("no program may run in %s; set TMPDIR to another folder", parent);
}

static void add_bubblewrap(List *words, const Command *command) {
    static const char *const system_paths[] = {
        "/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"};
    ADD(words, "bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL");
    for (size_t i = 0; i < COUNT_OF(system_paths); i++)
        ADD(words, "--ro-bind-try", system_paths[i], system_paths[i]);
    for (size_t i = 0; i < hidden_paths.count; i++)
        ADD(words, "--tmpfs", hidden_paths.items[i], "--remount-ro", hidden_paths.items[i]);
    for (size_t i = 0; command->may_write && COURSE_PARTS[i]; i++)
        ADD(words, "--ro-bind", format("%s/%s", course_root(), COURSE_PARTS[i]),
            course_path(COURSE_PARTS[i]));
    ADD(words, command->may_write ? "--bind" : "--ro-bind", command->folder, "/job", "--chdir",
        "/job");
    ADD(words, "--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev", "--remount-ro", "/");
}

static void limit(int resource, rlim_t soft, rlim_t hard) {
    setrlimit(resource, &(struct rlimit){soft, hard});
}

// Whatever the grader was started with, or has open, is none of the command's business.
static void forget_inheritance(void) {
    List descriptors = list_folder("/proc/self/fd");
    for (size_t i = 0; i < descriptors.count; i++) {
        int descriptor = (int)strtol(descriptors.items[i], NULL, 10);
        if (descriptor >= PIPE_COUNT) close(descriptor);
    }
    for (int number = 1; number < NSIG; number++)
        signal(number, number == SIGXFSZ ? SIG_IGN : SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

// Bubblewrap needs some of the calls itself, so it is handed the filter to set up last.
static void deny_system_calls(List *words, const pid_t *spared, size_t spared_count) {
    struct sock_fprog filter = syscall_filter(spared, isolation == BUBBLEWRAP ? 0 : spared_count);
    int ends[2];
    if (isolation != BUBBLEWRAP) {
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
        return;
    }
    if (pipe(ends) != 0 || write(ends[1], filter.filter, filter.len * sizeof *filter.filter) < 0)
        _exit(CANNOT_START);
    close(ends[1]);
    ADD(words, "--seccomp", format("%d", ends[0]));
}

// Memory and processes are watched from outside. These are the backstops. A program's files must
// stay empty, since in /dev/shm or another tmpfs they would be memory that nobody watches.
static _Noreturn void become(const Command *command, const int child_ends[PIPE_COUNT],
                             pid_t grader) {
    const pid_t spared[] = {-1, grader, getppid(), -getpgrp()};
    for (int i = 0; i < PIPE_COUNT; i++)
        dup2(child_ends[i == STDOUT_FILENO && command->show ? STDERR_FILENO : i], i);
    setsid();
    forget_inheritance();
    rlim_t file_bytes = command->may_write ? (rlim_t)OUTPUT_LIMIT_MIB << 20 : 0;
    limit(RLIMIT_CPU, (rlim_t)command->cpu_seconds, (rlim_t)command->cpu_seconds + 1);
    limit(RLIMIT_FSIZE, file_bytes, file_bytes);
    limit(RLIMIT_NOFILE, MOST_DESCRIPTORS, MOST_DESCRIPTORS);
    limit(RLIMIT_CORE, 0, 0);
    if (isolation == OTHER_USER) {
        if (setgroups(0, NULL) != 0 || setgid(NOBODY) != 0 || setuid(NOBODY) != 0)
            _exit(CANNOT_START);
        limit(RLIMIT_NPROC, 512, 512);
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    List words = {0};
    if (isolation == BUBBLEWRAP) add_bubblewrap(&words, command);
    if (!command->may_write) deny_system_calls(&words, spared, COUNT_OF(spared));
    add_items(&words, command->words);
    const char *path = getenv("PATH");
    const char *environment[] = {format("PATH=%s", path ? path : "/usr/bin:/bin"), "LC_ALL=C",
                                 "TMPDIR=.", command->show ? PROTOCOL_SHOW "=1" : NULL, NULL};
    if (chdir(command->folder) == 0)
        execvpe(words.items[0], (char *const *)words.items, (char *const *)environment);
    warn("cannot run %s", words.items[0]);
    _exit(CANNOT_START);
}

// Returns a descriptor above those that the child's ends are moved to.
static int moved_up(int descriptor) {
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, PIPE_COUNT);
    close(descriptor);
    return moved;
}

Outcome run_sandboxed(Command command) {
    _Static_assert(PROTOCOL_FD == PIPE_COUNT - 1, "the records have the last pipe");
    int ours[PIPE_COUNT], theirs[PIPE_COUNT];
    for (int i = 0; i < PIPE_COUNT; i++) {
        int ends[2];
        if (pipe(ends) != 0) die("cannot open a pipe: %s", strerror(errno));
        theirs[i] = moved_up(ends[i != STDIN_FILENO]);
        ours[i] = moved_up(ends[i == STDIN_FILENO]);
    }
    if (command.input && write(ours[STDIN_FILENO], command.input, strlen(command.input)) < 0)
        die("cannot write to a pipe: %s", strerror(errno));
    close(ours[STDIN_FILENO]);
    prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); // so that no process escapes by losing its parent
    fflush(NULL);
    pid_t grader = getppid(), child = fork();
    if (child == 0) become(&command, theirs, grader);
    char *refusal = child < 0 ? format("cannot start a process: %s", strerror(errno)) : NULL;
    for (int i = 0; i < PIPE_COUNT; i++)
        close(theirs[i]);
    if (!refusal) return supervise(child, ours, &command);
    for (int i = 1; i < PIPE_COUNT; i++)
        close(ours[i]);
    Text text = {.bytes = refusal, .length = strlen(refusal)};
    return (Outcome){.status = CANNOT_START, .output = text, .errors = text, .records = text};
}

static bool succeeds(const char *folder, const char *script, const char *argument) {
    const char *words[] = {"sh", "-c", script, argument, NULL};
    Command command = {words, folder, .may_write = true, .cpu_seconds = 10, .seconds = 20};
    return run_sandboxed(command).status == 0;
}

static bool works(Isolation tried) {
    isolation = tried;
    if (succeeds("/usr", HOST_CXX " --version && \"$0\" --version",
                 course_path("build/cusim/bin/cusimcc")))
        return true;
    isolation = SAME_USER;
    return false;
}

// The course itself may lie where nobody cannot go, such as in /root.
static bool works_as_nobody(void) {
    const char *parts = "";
    for (size_t i = 0; COURSE_PARTS[i]; i++)
        parts = format("%s %s", parts, COURSE_PARTS[i]);
    const char *copy = format("cp -RL --parents%s \"$0\" && chmod -R a+rX \"$0\"/*", parts);
    return !trouble && succeeds(course_root(), copy, scratch) && works(OTHER_USER);
}

static void choose_isolation(bool try_bubblewrap, bool is_trusted) {
    const char *parent = getenv("TMPDIR");
    make_scratch(parent && *parent == '/' ? parent : "/tmp");
    atexit(remove_scratch);
    if (try_bubblewrap && works(BUBBLEWRAP)) return;
    if (geteuid() != 0 || trouble || works_as_nobody()) return;
    remove_scratch();
    make_scratch("/tmp"); // TMPDIR may be closed to nobody too
    if (works_as_nobody() || is_trusted || trouble) return;
    trouble = "answers never run as root, and the compiler could not be run as the user nobody. "
              "Is /tmp full? If not, grade as another user";
}

// Of the system only /usr is visible, so only what lies there needs covering.
static void hide(const char *file_or_folder) {
    char *path = realpath(file_or_folder, NULL);
    if (path && access(format("%s/.", path), F_OK) != 0) *strrchr(path, '/') = '\0';
    if (path && starts_with(path, "/usr/")) add_item(&hidden_paths, path);
}

const char *isolate(bool try_bubblewrap, bool is_trusted, List hidden) {
    hide(course_root());
    hide(format("%s/" PRIVATE_LINK, course_root()));
    for (size_t i = 0; i < hidden.count; i++)
        hide(hidden.items[i]);
    choose_isolation(try_bubblewrap, is_trusted);
    if (isolation == BUBBLEWRAP || is_trusted || trouble) return "";
    const char *remark =
        format("No sandbox: bubblewrap %s, so answers run %s, within limits.\n",
               try_bubblewrap ? "is missing or does not work here" : "was turned off",
               isolation == OTHER_USER ? "as the user nobody" : "with all the grader's rights");
    fprintf(stderr, "grade: warning: %s", remark);
    return remark;
}
