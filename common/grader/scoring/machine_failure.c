#include "machine_failure.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

enum { ATTEMPTS = 3, TEST_SECONDS = 20 };

// This is only a hint, because an answer can print any text and exit with any status.
static bool may_be_machine_failure(const Outcome *outcome) {
    static const int errors[] = {ENOSPC, EDQUOT, EFBIG, EROFS, EIO, EAGAIN, ENOMEM, EMFILE, ENFILE};
    static const int statuses[] = {CANNOT_START, 127, 128 + SIGKILL, 128 + SIGTERM, 128 + SIGHUP};
    static const char *const words[] = {"bwrap: ", "Killed", "Terminated", "out of memory"};
    static const char by_harness[] = "the grader could not ";
    bool found =
        memmem(outcome->records.bytes, outcome->records.length, by_harness, strlen(by_harness));
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        found |= strstr(outcome->errors.bytes, strerror(errors[i])) != NULL;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        found |= strstr(outcome->errors.bytes, words[i]) != NULL;
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        found |= outcome->status == statuses[i];
    return found && outcome->status != 0 && !outcome->stopped;
}

// Tests the machine with a job of our own, after the answer's processes are gone. The job needs as
// many processes as the compiler, and more disk space if the command may write.
static void require_working_machine(const Command *command) {
    const char *processes = "sleep 0.1 | sleep 0.1 | sleep 0.1 | sleep 0.1";
    const char *disk = command->may_write ? " && head -c 16M /dev/zero >test && rm test" : "";
    const char *argv[] = {"sh", "-c", format("%s%s", processes, disk), NULL};
    Outcome test = run_sandboxed((Command){argv, command->folder, command->may_write,
                                           .cpu_seconds = TEST_SECONDS, .seconds = TEST_SECONDS});
    if (test.status != 0)
        die("this machine is short of disk space, memory or processes (%s). Grade it again",
            first_lines(test.errors.bytes, 1));
}

// A failure of the machine may be over before we test for it, but an answer's failure repeats.
Outcome run_with_retries(Command command) {
    for (int attempt = 1;; attempt++) {
        Outcome outcome = run_sandboxed(command);
        if (outcome.stopped == MACHINE_STALLED)
            die("this machine was suspended, or far too busy. Grade it again");
        if (!may_be_machine_failure(&outcome)) return outcome;
        require_working_machine(&command);
        if (attempt == ATTEMPTS) return outcome;
    }
}
