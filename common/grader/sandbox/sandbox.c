#include "sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "file_access.h"
#include "grader/harness/runtime/protocol.h"
#include "supervise.h"
#include "syscall_filter.h"

enum { MAX_DESCRIPTORS = 256, MAX_PROCESSES_OF_NOBODY = 512 };

Isolation isolation = ISOLATION_NONE;

// The command inherits neither the grader's open files nor its signal settings.
static void reset_inherited_state(void) {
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

static void set_limit(int resource, rlim_t soft, rlim_t hard) {
    setrlimit(resource, &(struct rlimit){soft, hard});
}

// supervise() enforces the other limits. A student's program may not put data in any file, because
// a file in a tmpfs such as /dev/shm uses memory that supervise() does not count.
static void set_limits(const Command *command) {
    rlim_t file_bytes = command->may_write ? (rlim_t)OUTPUT_LIMIT_MIB << 20 : 0;
    set_limit(RLIMIT_CPU, (rlim_t)command->cpu_seconds, (rlim_t)command->cpu_seconds + 1);
    set_limit(RLIMIT_FSIZE, file_bytes, file_bytes);
    set_limit(RLIMIT_NOFILE, MAX_DESCRIPTORS, MAX_DESCRIPTORS);
    set_limit(RLIMIT_CORE, 0, 0);
}

static bool switch_to_nobody(void) {
    set_limit(RLIMIT_NPROC, MAX_PROCESSES_OF_NOBODY, MAX_PROCESSES_OF_NOBODY);
    if (setgroups(0, NULL) != 0 || setgid(NOBODY_ID) != 0 || setuid(NOBODY_ID) != 0) return false;
    return prctl(PR_SET_PDEATHSIG, SIGKILL) == 0; // setuid() has cleared it
}

// Isolates this process, or else starts `argv` with a bwrap command line that will.
static bool isolate(const Command *command, List *argv) {
    if (isolation == ISOLATION_BUBBLEWRAP) {
        int filter = export_syscall_filter(command->may_write);
        add_bubblewrap_command(argv, command);
        ADD(argv, "--seccomp", format("%d", filter));
        return filter >= 0;
    }
    if (isolation == ISOLATION_LANDLOCK)
        return apply_landlock(command) && load_syscall_filter(command->may_write);
    if (isolation == ISOLATION_NOBODY && !switch_to_nobody()) return false;
    // Without a sandbox the filter is still useful, but it is not required.
    if (!command->may_write) load_syscall_filter(false);
    return true;
}

static _Noreturn void exec_child(const Command *command, const int pipes[PIPE_COUNT]) {
    for (int i = 0; i < PIPE_COUNT; i++)
        dup2(pipes[i == STDOUT_FILENO && command->show ? STDERR_FILENO : i], i);
    setsid();
    reset_inherited_state();
    set_limits(command);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const char *path = getenv("PATH");
    const char *environment[] = {format("PATH=%s", path ? path : "/usr/bin:/bin"), "LC_ALL=C",
                                 "TMPDIR=.", command->show ? PROTOCOL_SHOW "=1" : NULL, NULL};
    List argv = {0};
    if (chdir(command->folder) == 0 && isolate(command, &argv)) {
        add_items(&argv, command->argv);
        execvpe(argv.items[0], (char *const *)argv.items, (char *const *)environment);
    }
    warn("cannot run %s", command->argv[0]);
    _exit(CANNOT_START);
}

// Renumbers a descriptor, so that the dup2() calls in exec_child() cannot overwrite it.
static int renumber(int descriptor) {
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, PIPE_COUNT);
    close(descriptor);
    return moved;
}

Outcome run_sandboxed(Command command) {
    _Static_assert(PROTOCOL_FD == PIPE_COUNT - 1, "the records use the last pipe");
    int parent_ends[PIPE_COUNT], child_ends[PIPE_COUNT];
    for (int i = 0; i < PIPE_COUNT; i++) {
        int ends[2];
        if (pipe(ends) != 0) die("cannot open a pipe: %s", strerror(errno));
        child_ends[i] = renumber(ends[i != STDIN_FILENO]);
        parent_ends[i] = renumber(ends[i == STDIN_FILENO]);
    }
    if (command.input && dprintf(parent_ends[STDIN_FILENO], "%s", command.input) < 0)
        die("cannot write to a pipe: %s", strerror(errno));
    close(parent_ends[STDIN_FILENO]);
    prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); // orphans stay our descendants, so none escapes
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) exec_child(&command, child_ends);
    char *error = child < 0 ? format("cannot start a process: %s", strerror(errno)) : NULL;
    for (int i = 0; i < PIPE_COUNT; i++)
        close(child_ends[i]);
    if (!error) return supervise(child, parent_ends, &command);
    for (int i = 1; i < PIPE_COUNT; i++)
        close(parent_ends[i]);
    Text text = {.bytes = error, .length = strlen(error)};
    return (Outcome){.status = CANNOT_START, .output = text, .errors = text, .records = text};
}
