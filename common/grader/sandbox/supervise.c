#include "supervise.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "family.h"

enum { LOOK_EVERY_MS = 25, KEPT_BYTES = 256 << 10, PAUSE_SECONDS = 3, PATIENCE = 10 };

// A command is charged for computing and for sleeping. Waiting for a core is not its doing, and
// neither is a pause between two looks, in which the grader was stopped or the machine suspended.
typedef struct {
    double last_look, watched, asleep, cpu;
    bool was_paused;
} Clock;

static Breach look(Clock *clock, const Command *command, size_t output_bytes) {
    Census census = take_census();
    double passed = seconds_now() - clock->last_look;
    clock->last_look += passed;
    if (passed > PAUSE_SECONDS) clock->was_paused = true, passed = 0;
    clock->watched += passed;
    clock->asleep += census.is_busy ? 0 : passed;
    clock->cpu = fmax(clock->cpu, census.cpu_seconds);

    if (census.processes > PROCESS_LIMIT) return TOO_MANY_PROCESSES;
    if (census.resident_bytes >> 20 >= MEMORY_LIMIT_MIB &&
        distinct_bytes() >> 20 >= MEMORY_LIMIT_MIB)
        return OUT_OF_MEMORY;
    if (output_bytes >> 20 >= OUTPUT_LIMIT_MIB) return TOO_MUCH_OUTPUT;
    if (clock->asleep + clock->cpu > command->seconds) return OUT_OF_TIME;
    return clock->watched > PATIENCE * fmax(command->seconds, command->cpu_seconds) ? HELD_UP
                                                                                    : WITHIN_LIMITS;
}

// Reads what is waiting, and returns how much that was. Of a long text, the end is kept.
static size_t drain(struct pollfd watched[PIPE_COUNT], Text *const texts[PIPE_COUNT], int wait_ms,
                    void (*show)(Text)) {
    size_t total = 0;
    poll(watched, PIPE_COUNT, wait_ms);
    for (int i = 1; i < PIPE_COUNT; i++) {
        if (watched[i].fd < 0 || !watched[i].revents) continue;
        Text *text = texts[i];
        if (text->length > 2 * (size_t)KEPT_BYTES) {
            memmove(text->bytes, text->bytes + text->length - KEPT_BYTES, KEPT_BYTES);
            text->length = KEPT_BYTES;
        }
        ssize_t length = read(watched[i].fd, text->bytes + text->length, KEPT_BYTES);
        if (length <= 0) {
            close(watched[i].fd);
            watched[i].fd = -1;
            continue;
        }
        if (show && i == STDERR_FILENO)
            show((Text){.bytes = text->bytes + text->length, .length = (size_t)length});
        text->length += (size_t)length;
        total += (size_t)length;
    }
    return total;
}

Outcome supervise(pid_t child, const int pipes[PIPE_COUNT], const Command *command) {
    Outcome outcome = {0};
    Text *const texts[PIPE_COUNT] = {NULL, &outcome.output, &outcome.errors, &outcome.records};
    struct pollfd watched[PIPE_COUNT] = {{.fd = -1}};
    for (int i = 1; i < PIPE_COUNT; i++) {
        watched[i] = (struct pollfd){.fd = pipes[i], .events = POLLIN};
        texts[i]->bytes = reallocate(NULL, 3 * KEPT_BYTES + 1);
    }
    size_t output_bytes = 0;
    int status = SIGKILL;
    Clock clock = {.last_look = seconds_now()};
    while (!outcome.breach && waitpid(child, &status, WNOHANG) == 0) {
        output_bytes +=
            drain(watched, texts, watched[STDERR_FILENO].fd < 0 ? 1 : LOOK_EVERY_MS, command->show);
        if (seconds_now() >= clock.last_look + LOOK_EVERY_MS / 1000.0)
            outcome.breach = look(&clock, command, output_bytes);
    }
    kill(-child, SIGKILL); // its whole group at once, which outruns a fork bomb
    kill_descendants();
    for (int round = 0; round < 64 && drain(watched, texts, 0, command->show) > 0; round++) {
    }
    if (command->show) command->show((Text){0});
    for (int i = 1; i < PIPE_COUNT; i++) {
        if (watched[i].fd >= 0) close(watched[i].fd);
        texts[i]->bytes[texts[i]->length] = '\0';
    }
    outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    outcome.seconds = clock.asleep + clock.cpu;
    if (!outcome.breach && (outcome.status == 128 + SIGXCPU ||
                            (outcome.status == 128 + SIGKILL && clock.cpu >= command->cpu_seconds)))
        outcome.breach = OUT_OF_TIME;
    // A virtual machine may book its pause to whatever was running.
    if (outcome.breach == OUT_OF_TIME && clock.was_paused) outcome.breach = HELD_UP;
    return outcome;
}
