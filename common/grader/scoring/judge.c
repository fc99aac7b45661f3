#include "judge.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "grader/sandbox/isolation.h"
#include "headers.h"
#include "machine_failure.h"

enum { COMPILE_SECONDS = 20 };

static Outcome run_in_job(Job *job, Command command) {
    command.folder = job->folder;
    command.seconds = fmin(command.seconds, job->seconds_left);
    Outcome outcome = run_with_retries(command);
    job->seconds_left -= outcome.seconds;
    return outcome;
}

static void write_job_file(const Job *job, const char *name, const char *text) {
    for (const char *slash = name; (slash = strchr(slash + 1, '/'));)
        mkdir(format("%s/%.*s", job->folder, (int)(slash - name), name), 0755);
    if (!write_text(format("%s/%s", job->folder, name), text))
        die("cannot write in %s: %s", job->folder, strerror(errno));
}

static const char *in_course(const char *path) {
    return format("%s/%s", course_root(), path);
}

Verdict build_answer(Job *job, const char *path) {
    const char *problem = NULL, *file = format("%s.cu", job->exercise->name), *name = NULL;
    const char *checks = in_course(format("build/grader/check/%s.o", job->exercise->name));
    if (access(checks, R_OK) != 0)
        die("the checks of %s are not built; run make grade", job->exercise->name);
    json_auto_t *files = read_with_headers(path, file, &problem);
    if (problem) return (Verdict){.why = problem};
    json_t *text = NULL;
    json_object_foreach(files, name, text) write_job_file(job, name, json_string_value(text));
    job->source = format("%s", json_string_value(json_object_get(files, file)));

    const char *cusimcc = in_course("build/cusim/bin/cusimcc"), *headers = in_course("common");
    const char *harness = in_course("build/grader/check/harness.o");
    const char *debug = job->is_debugged ? "-g" : NULL;
    long chapter = strtol(job->exercise->name, NULL, 10); // HOPPER_PROJECTS in programs.mk
    const char *arch = chapter == 17 || chapter == 18 ? "-arch=sm_90a" : "-arch=sm_80";
    const char *argv[] = {cusimcc, arch,     "-w",    "-I",       headers,
                          file,    checks,   harness, "-Xlinker", "--wrap=cublasCreate",
                          "-o",    "answer", debug,   NULL};
    Command command = {argv, .may_write = true, .cpu_seconds = COMPILE_SECONDS,
                       .seconds = 2 * COMPILE_SECONDS};
    ADD(&command.readable, cusimcc, headers, checks, harness, in_course("build/cusim/lib"));
    Outcome built = run_in_job(job, command);
    if (built.status != 0 || built.stopped) return explain_compiler(job, &built);
    // The linker cannot do this, because the sandbox denies chmod.
    if (chmod(format("%s/answer", job->folder), 0755) != 0)
        die("cannot make the program executable: %s", strerror(errno));
    return (Verdict){0};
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
    const char *argv[] = {"./answer", "--check", check->name, NULL};
    Outcome outcome =
        run_in_job(job, (Command){argv, .input = format("%s %llu\n", token, settings->seed),
                                  .cpu_seconds = settings->cpu_seconds,
                                  .seconds = 4 * settings->cpu_seconds, .show = job->show});
    return explain_check(job, check, &outcome, token);
}

// When one bug fails several checks, only the first of them explains it.
static const char *explain_once(const Exercise *exercise, const Verdict *verdicts, int last) {
    const Verdict *now = &verdicts[last];
    for (int i = 0; now->cause && i < last; i++) {
        if (!verdicts[i].cause || strcmp(verdicts[i].cause, now->cause) != 0) continue;
        bool has_more = now->reread && !strstr(verdicts[i].why, now->reread);
        return format("The same fault as in \"%s\".%s", exercise->checks[i].title,
                      has_more ? now->reread : "");
    }
    return now->why;
}

static json_t *unsupported_result(const Exercise *exercise, const char *feature) {
    return ungraded_result(
        exercise,
        format("%s. It needs a mark by hand, or an answer without that feature", feature));
}

json_t *judge(const Exercise *exercise, const char *path, const Settings *settings) {
    Job job = {.exercise = exercise, .folder = new_job_folder(), .seconds_left = EXERCISE_SECONDS};
    Verdict build = build_answer(&job, path);
    if (build.unsupported) return unsupported_result(exercise, build.unsupported);
    if (build.why) return zero_result(exercise, build.why);

    Verdict verdicts[MOST_CHECKS];
    json_auto_t *checks = json_array();
    int total = 0;
    for (int i = 0; i < exercise->check_count; i++) {
        verdicts[i] = run_check(&job, &exercise->checks[i], settings);
        if (verdicts[i].unsupported) return unsupported_result(exercise, verdicts[i].unsupported);
        // A hidden check must not change what the student sees of the other checks.
        if (verdicts[i].avoids_task && !exercise->checks[i].is_hidden)
            return zero_result(exercise, verdicts[i].why);
        total += verdicts[i].score;
        json_array_append_new(checks,
                              json_pack("{si ss}", "score", verdicts[i].score, "why",
                                        printable(explain_once(exercise, verdicts, i), true)));
    }
    return json_pack("{si sO}", "score", total, "checks", checks);
}
