#include "blame.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

enum { ATTEMPTS = 3, CONTROL_SECONDS = 20 };

// Only a reason to look closer, since an answer can print any words and end in any way.
static bool looks_like_machine(const Outcome *outcome) {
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
    return found && outcome->status != 0 && !outcome->breach;
}

// The control: nothing of the answer runs any more, and this needs as many processes as the
// compiler and, where the command may write, more room.
static void require_sound_machine(const Command *command) {
    const char *processes = "sleep 0.1 | sleep 0.1 | sleep 0.1 | sleep 0.1";
    const char *room = " && head -c 16M /dev/zero >room && rm room";
    const char *words[] = {"sh", "-c", format("%s%s", processes, command->may_write ? room : ""),
                           NULL};
    Outcome control =
        run_sandboxed((Command){.words = words,
                                .folder = command->may_write ? command->folder : "/usr",
                                .may_write = command->may_write,
                                .cpu_seconds = CONTROL_SECONDS,
                                .seconds = CONTROL_SECONDS});
    if (control.status != 0)
        die("this machine is short of disk space, memory or processes (%s)",
            first_lines(control.errors.bytes, 1));
}

// Trouble may have passed before the control, but what an answer does, it does every time.
Outcome run_fairly(Command command) {
    for (int attempt = 1;; attempt++) {
        Outcome outcome = run_sandboxed(command);
        if (outcome.breach == HELD_UP) die("this machine was suspended, or far too busy");
        if (!looks_like_machine(&outcome)) return outcome;
        require_sound_machine(&command);
        if (attempt == ATTEMPTS) return outcome;
    }
}
