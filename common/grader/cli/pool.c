#include "pool.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "grader/sandbox/isolation.h"
#include "grader/sandbox/process_tree.h"

enum { LONGEST_RESULT = 1 << 20, GRADING_PER_SAVING = 20, WAIT_NSEC = 200000000 };

typedef struct {
    Student *student;
    size_t exercise;
    pid_t worker;
    int mailbox; /**< A file in memory. The worker leaves its result there, or its last words. */
} Task;

static void leave_failed(void) {
    _exit(EXIT_NOT_GRADED);
}

// The child is killed when its parent exits. If it calls die(), it skips the parent's exit
// handlers.
static pid_t fork_helper(void) {
    fflush(NULL);
    pid_t child = fork();
    if (child != 0) return child;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    atexit(leave_failed);
    return 0;
}

static void give_up(const Task *task, const char *why) {
    task->student->results[task->exercise] = ungraded_result(&exercises[task->exercise], why);
}

static bool start(Task *task, const Settings *settings) {
    task->mailbox = memfd_create("result", MFD_CLOEXEC);
    task->worker = task->mailbox < 0 ? -1 : fork_helper();
    if (task->worker > 0) return true;
    if (task->worker < 0) {
        give_up(task, format("cannot start a process: %s", strerror(errno)));
        if (task->mailbox >= 0) close(task->mailbox);
        return false;
    }
    dup2(task->mailbox, STDERR_FILENO);
    umask(022);
    json_t *result =
        judge(&exercises[task->exercise], task->student->files[task->exercise], settings);
    _exit(json_dumpfd(result, task->mailbox, 0) != 0);
}

static void finish(const Task *task, int status) {
    static char text[LONGEST_RESULT];
    ssize_t length = pread(task->mailbox, text, sizeof text - 1, 0);
    text[length > 0 ? length : 0] = '\0';
    close(task->mailbox);
    remove_tree(job_folder(task->worker));
    task->student->results[task->exercise] = status == 0 ? json_loads(text, 0, NULL) : NULL;
    if (task->student->results[task->exercise]) return;
    const char *cause = strstr(text, "error: "); // from die()
    give_up(task, cause ? first_lines(cause + strlen("error: "), 1)
                        : "the grader itself failed on this file");
}

static size_t list_tasks(Cohort *cohort, Task *tasks) {
    size_t count = 0;
    for (size_t s = 0; s < cohort->count; s++)
        for (size_t e = 0; e < exercise_count; e++) {
            Student *student = &cohort->students[s];
            if (!student->is_assigned[e] || student->results[e]) continue;
            if (student->files[e])
                tasks[count++] = (Task){.student = student, .exercise = e};
            else
                student->results[e] =
                    zero_result(&exercises[e], format("%s.cu is missing.", exercises[e].name));
        }
    return count;
}

// On a terminal one line is rewritten. A log gets a line for each tenth of a long run.
static void show_progress(size_t done, size_t count) {
    if (isatty(STDERR_FILENO))
        fprintf(stderr, done < count ? "\rgraded %zu of %zu files" : "\r\033[K", done, count);
    else if (count >= 20 && done > 0 && done * 10 / count != (done - 1) * 10 / count)
        fprintf(stderr, "graded %zu of %zu files\n", done, count);
}

// Saving takes longer for a larger class, so it is limited to a fixed share of the time. It runs in
// a child process, which frees its memory.
static bool save_if_due(const Cohort *cohort, void (*save)(const Cohort *)) {
    static double due;
    double begun = seconds_now();
    if (begun < due) return false;
    pid_t child = fork_helper();
    if (child == 0) save(cohort), _exit(EXIT_SUCCESS);
    if (child > 0) waitpid(child, NULL, 0);
    due = seconds_now() + GRADING_PER_SAVING * (seconds_now() - begun);
    return child > 0;
}

// Returns the index in `busy` of a task that has finished, or -1 after a short wait.
static int await_task(Task *const *busy, int count) {
    int status = 0;
    pid_t ended = waitpid(-1, &status, WNOHANG);
    for (int i = 0; i < count; i++)
        if (busy[i]->worker == ended) return finish(busy[i], status), i;
    wait_for_interruption(ended > 0 ? 0 : WAIT_NSEC);
    return -1;
}

void grade_all(Cohort *cohort, Settings settings, int workers, void (*save)(const Cohort *)) {
    Task *tasks = reallocate(NULL, (cohort->count * exercise_count + 1) * sizeof *tasks);
    Task **busy = reallocate(NULL, (size_t)workers * sizeof(Task *));
    size_t count = list_tasks(cohort, tasks), started = 0, done = 0, saved = 0;
    int busy_count = 0;
    prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
    hold_signals();
    show_progress(done, count);
    while (!wait_for_interruption(0) && seconds_now() < settings.deadline) {
        if (started < count && busy_count < workers) {
            Task *task = &tasks[started++];
            if (start(task, &settings))
                busy[busy_count++] = task;
            else
                show_progress(++done, count);
            continue;
        }
        if (busy_count == 0) break;
        if (save && saved < done && save_if_due(cohort, save)) saved = done;
        int place = await_task(busy, busy_count);
        if (place < 0) continue;
        busy[place] = busy[--busy_count];
        show_progress(++done, count);
    }
    kill_descendants();
    for (size_t i = 0; i < count; i++)
        if (!tasks[i].student->results[tasks[i].exercise])
            give_up(&tasks[i], wait_for_interruption(0)
                                   ? "the run was interrupted"
                                   : "the time for the whole run was used up first");
    size_t ungraded = count_ungraded(cohort);
    if (ungraded)
        warnx("%zu of %zu answers were not graded, and have no mark. The report says why.",
              ungraded, count);
}
