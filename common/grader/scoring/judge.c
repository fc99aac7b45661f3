#include "judge.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "blame.h"
#include "headers.h"

enum { COMPILE_SECONDS = 20 };

static Outcome run_part(Job *job, Command command) {
    command.folder = job->folder;
    command.seconds = fmin(command.seconds, job->seconds_left);
    Outcome outcome = run_fairly(command);
    job->seconds_left -= outcome.seconds;
    return outcome;
}

static void write_job_file(const Job *job, const char *name, const char *text) {
    for (const char *slash = name; (slash = strchr(slash + 1, '/'));)
        mkdir(format("%s/%.*s", job->folder, (int)(slash - name), name), 0755);
    if (!write_text(format("%s/%s", job->folder, name), text))
        die("cannot write in %s: %s", job->folder, strerror(errno));
}

const char *build_answer(Job *job, const char *path) {
    const char *problem = NULL, *file = format("%s.cu", job->exercise->name), *name = NULL;
    const char *harness = format("build/grader/check/%s.o", job->exercise->name);
    if (access(format("%s/%s", course_root(), harness), R_OK) != 0)
        die("the checks of %s are not built; run make grade", job->exercise->name);
    json_auto_t *files = read_with_headers(path, file, &problem);
    if (problem) return problem;
    json_t *text = NULL;
    json_object_foreach(files, name, text) write_job_file(job, name, json_string_value(text));
    job->source = format("%s", json_string_value(json_object_get(files, file)));

    List words = {0};
    ADD(&words, course_path("build/cusim/bin/cusimcc"), "-w", "-I", course_path("common"), file,
        course_path(harness), course_path("build/grader/check/harness.o"), "-o", "answer");
    if (job->is_debugged) add_item(&words, "-g");
    Outcome built =
        run_part(job, (Command){words.items, .may_write = true, .cpu_seconds = COMPILE_SECONDS,
                                .seconds = 2 * COMPILE_SECONDS});
    return built.status == 0 && !built.breach ? NULL : explain_compiler(job, &built);
}

static const char *new_token(void) {
    unsigned long long bits[2];
    if (getrandom(bits, sizeof bits, 0) != sizeof bits)
        die("no random numbers: %s", strerror(errno));
    return format("%016llx%016llx", bits[0], bits[1]);
}

Verdict run_check(Job *job, const Check *check, const Settings *settings) {
    if (job->seconds_left <= 0)
        return (Verdict){.why = "Not run: earlier checks used up the time for this exercise."};
    const char *token = new_token();
    const char *words[] = {"./answer", "--check", check->name, NULL};
    Outcome outcome =
        run_part(job, (Command){words, .input = format("%s %llu\n", token, settings->seed),
                                .cpu_seconds = settings->cpu_seconds,
                                .seconds = 4 * settings->cpu_seconds, .show = job->show});
    return explain_check(job, check, &outcome, token);
}

// One bug fails several checks, and is explained at the first.
static const char *why_once(const Exercise *exercise, const Verdict *verdicts, int last) {
    const Verdict *now = &verdicts[last];
    for (int i = 0; now->cause && i < last; i++) {
        if (!verdicts[i].cause || strcmp(verdicts[i].cause, now->cause) != 0) continue;
        bool has_more = now->reread && !strstr(verdicts[i].why, now->reread);
        return format("The same fault as in \"%s\".%s", exercise->checks[i].title,
                      has_more ? now->reread : "");
    }
    return now->why;
}

json_t *judge(const Exercise *exercise, const char *path, const Settings *settings) {
    Job job = {.exercise = exercise, .folder = new_job_folder(), .seconds_left = EXERCISE_SECONDS};
    const char *problem = build_answer(&job, path);
    if (problem) return zero_result(exercise, problem);

    Verdict verdicts[MOST_CHECKS];
    json_auto_t *checks = json_array();
    int total = 0;
    for (int i = 0; i < exercise->check_count; i++) {
        verdicts[i] = run_check(&job, &exercise->checks[i], settings);
        if (verdicts[i].avoids_task) return zero_result(exercise, verdicts[i].why);
        total += verdicts[i].score;
        json_array_append_new(checks, json_pack("{si ss}", "score", verdicts[i].score, "why",
                                                printable(why_once(exercise, verdicts, i), true)));
    }
    return json_pack("{si sO}", "score", total, "checks", checks);
}
