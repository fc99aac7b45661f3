#include "dry_run.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_WALL_SECONDS = 10, TICKS_PER_SECOND = 200, MAX_KIB = 320 * 1024 };

static int ticks_left;

// These are set only in the child.
static struct {
    void (*report)(void);
    const void *result;
    size_t bytes;
    int pipe_end;
} dry_run;

// The child must give up before it reaches a limit of the sandbox, which would fail the answer.
static void enforce_limits(int number) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage); // NOLINT(bugprone-signal-handler): a bare system call
    if (number == SIGALRM || --ticks_left < 0 || usage.ru_maxrss > MAX_KIB) _exit(0);
}

// Reopening the stream for reading makes printf fail before it formats anything, which saves time.
static void silence(FILE *stream) {
    if (!freopen("/dev/null", "r", stream)) _exit(0);
}

bool harness_fork_with_limits(int cpu_seconds, int *status) {
    fflush(NULL);
    pid_t child = fork();
    if (child < 0) harness_fail("the grader could not start a process");
    if (child > 0) {
        waitpid(child, status, 0);
        return false;
    }
    silence(stdout);
    struct timeval tick = {.tv_usec = 1000000 / TICKS_PER_SECOND};
    struct sigaction action = {.sa_handler = enforce_limits, .sa_flags = SA_RESTART};
    ticks_left = cpu_seconds * TICKS_PER_SECOND;
    sigaction(SIGPROF, &action, NULL);
    sigaction(SIGALRM, &action, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){tick, tick}, NULL);
    alarm(MAX_WALL_SECONDS); // the answer may sleep until a kernel that was skipped sets a flag
    return true;
}

bool harness_start_dry_run(int cpu_seconds, void (*report)(void), void *result, size_t bytes) {
    int ends[2];
    if (pipe2(ends, O_NONBLOCK) != 0) harness_fail("the grader could not open a pipe");
    if (!harness_fork_with_limits(cpu_seconds, NULL)) {
        if (read(ends[0], result, bytes) < 0) memset(result, 0, bytes);
        close(ends[0]);
        close(ends[1]);
        return false;
    }
    dry_run.report = report;
    dry_run.result = result;
    dry_run.bytes = bytes;
    // The pipe moves to a higher number, in case it has the one that is replaced next.
    dry_run.pipe_end = fcntl(ends[1], F_DUPFD, PROTOCOL_FD + 1);
    dup2(open("/dev/null", O_WRONLY), PROTOCOL_FD);
    silence(stderr);
    return true;
}

void harness_end_dry_run(void) {
    if (!dry_run.result) return;
    if (dry_run.report) dry_run.report();
    _exit(write(dry_run.pipe_end, dry_run.result, dry_run.bytes) < 0);
}

// This is FNV-1a. The result is never 0, which stands for a dry run that reported nothing.
uint64_t harness_hash(const void *start, size_t bytes) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < bytes; i++)
        hash = (hash ^ ((const unsigned char *)start)[i]) * 0x100000001b3U;
    return hash | 1;
}
