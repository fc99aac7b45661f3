#include "supervise.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "process_tree.h"

enum { POLL_MS = 25, KEPT_BYTES = 256 << 10, PAUSE_SECONDS = 3, MAX_SLOWDOWN = 10 };

// A command is charged for its processor time and for sleeping. It is not charged for waiting for a
// core, or for a pause in which the grader was stopped or the machine was suspended.
typedef struct {
    double last_poll, elapsed, asleep, cpu;
    bool was_paused;
} Clock;

static StopReason check_limits(Clock *clock, const Command *command, size_t output_bytes) {
    Usage usage = descendants_usage();
    double passed = seconds_now() - clock->last_poll;
    clock->last_poll += passed;
    if (passed > PAUSE_SECONDS) clock->was_paused = true, passed = 0;
    clock->elapsed += passed;
    clock->asleep += usage.is_runnable ? 0 : passed;
    clock->cpu = fmax(clock->cpu, usage.cpu_seconds);

    if (usage.processes > PROCESS_LIMIT) return TOO_MANY_PROCESSES;
    if (usage.resident_bytes >> 20 >= MEMORY_LIMIT_MIB &&
        descendants_unique_bytes() >> 20 >= MEMORY_LIMIT_MIB)
        return OUT_OF_MEMORY;
    if (output_bytes >> 20 >= OUTPUT_LIMIT_MIB) return TOO_MUCH_OUTPUT;
    if (clock->asleep + clock->cpu > command->seconds) return OUT_OF_TIME;
    return clock->elapsed > MAX_SLOWDOWN * fmax(command->seconds, command->cpu_seconds)
               ? MACHINE_STALLED
               : NOT_STOPPED;
}

// Returns the number of bytes read. When a text gets too long, its beginning is dropped.
static size_t read_pipes(struct pollfd watched[PIPE_COUNT], Text *const texts[PIPE_COUNT],
                         int wait_ms, void (*show)(Text)) {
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
    Clock clock = {.last_poll = seconds_now()};
    while (!outcome.stopped && waitpid(child, &status, WNOHANG) == 0) {
        output_bytes +=
            read_pipes(watched, texts, watched[STDERR_FILENO].fd < 0 ? 1 : POLL_MS, command->show);
        if (seconds_now() >= clock.last_poll + POLL_MS / 1000.0)
            outcome.stopped = check_limits(&clock, command, output_bytes);
    }
    kill(-child, SIGKILL); // the whole process group at once, so a fork bomb cannot keep ahead
    kill_descendants();
    for (int round = 0; round < 64 && read_pipes(watched, texts, 0, command->show) > 0; round++) {
    }
    if (command->show) command->show((Text){0});
    for (int i = 1; i < PIPE_COUNT; i++) {
        if (watched[i].fd >= 0) close(watched[i].fd);
        texts[i]->bytes[texts[i]->length] = '\0';
    }
    outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    outcome.seconds = clock.asleep + clock.cpu;
    if (!outcome.stopped &&
        (outcome.status == 128 + SIGXCPU ||
         (outcome.status == 128 + SIGKILL && clock.cpu >= command->cpu_seconds)))
        outcome.stopped = OUT_OF_TIME;
    // A virtual machine may count a pause as processor time of the process that was running.
    if (outcome.stopped == OUT_OF_TIME && clock.was_paused) outcome.stopped = MACHINE_STALLED;
    return outcome;
}
