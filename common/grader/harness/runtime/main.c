// The main function of an answer. It runs one check for the scorer, or all checks for a person.
#include "runtime.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool started_by_scorer(int argc, char **argv) {
    return argc == 3 && strcmp(argv[1], "--check") == 0;
}

static void before_constructors(int argc, char **argv, char **environment) {
    (void)environment;
    if (started_by_scorer(argc, argv)) harness_read_token();
}

// The loader calls this before any constructor, so the submission never sees the token.
__attribute__((used, section(".preinit_array"))) static void (*const preinit)(
    int, char **, char **) = before_constructors;

__attribute__((noreturn)) static void run_check(const HarnessCheck *check) {
    if (getenv(PROTOCOL_SHOW)) setvbuf(stdout, NULL, _IONBF, 0); // keeps the output if it crashes
    harness_backend_start();
    harness_install_crash_handlers();
    check->run();
    harness_pass();
}

// Each check gets its own process, because a process cannot use the GPU after a kernel faults.
static bool passes_in_child(const HarnessCheck *check) {
    printf("check %s\n", check->name);
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) run_check(check);
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0) return false;
    if (WIFSIGNALED(status)) printf("      %s\n", strsignal(WTERMSIG(status)));
    return status == 0;
}

static int run_all_checks(void) {
    int failed = 0;
    for (const HarnessCheck *check = harness_checks; check->name; check++)
        failed += !passes_in_child(check);
    if (failed)
        printf("result = FAIL (%d checks; `make homework` explains more)\n", failed);
    else
        printf("result = PASS (values only; `make homework` gives the score)\n");
    return failed ? 1 : 0;
}

int main(int argc, char **argv) {
    if (!started_by_scorer(argc, argv)) return run_all_checks();
    for (const HarnessCheck *check = harness_checks; check->name; check++)
        if (strcmp(check->name, argv[2]) == 0) run_check(check);
    harness_fail("the harness has no check named %s: the exercise must be fixed", argv[2]);
}
