#include "explain.h"

#include <ctype.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sysexits.h>

#include "grader/harness/runtime/protocol.h"
#include "machine_failure.h"
#include "source.h"

enum { COMPILER_LINES = 16, LAST_LINES = 4, MAX_FRAMES = 48 };

/** The latest record of each kind, or NULL. */
typedef struct {
    const char *of[UCHAR_MAX + 1];
} Records;

static const char *at_line(const Job *job, int line, const char *text) {
    return format("%s.cu:%d: %s", job->exercise->name, line, text);
}

static const char *describe_stop(StopReason reason) {
    if (reason == OUT_OF_TIME) return "it ran out of time. Look for a loop that never ends.";
    if (reason == OUT_OF_MEMORY)
        return format("it used more than %d MiB of memory.", MEMORY_LIMIT_MIB);
    if (reason == TOO_MUCH_OUTPUT)
        return format("it printed more than %d MiB. Look for a print in an endless loop.",
                      OUTPUT_LIMIT_MIB);
    return format("it started more than %d processes.", PROCESS_LIMIT);
}

// The compiler and the simulator exit with EX_UNAVAILABLE when a feature is missing. The simulator
// does so for some of the student's own bugs too, so the wording of the report decides.
static const char *missing_feature(const Outcome *outcome, const char *report) {
    static const char kind[] = " error: unsupported: ";
    const char *at = strstr(report, format("%sthe simulator does not have ", kind));
    if (!at || outcome->status != EX_UNAVAILABLE) return NULL;
    const char *line = first_lines(at + strlen(kind), 1);
    return format("%.*s", (int)strlen(line) - ends_with(line, "."), line);
}

static const char *describe_compile_error(const Job *job, const Outcome *outcome) {
    const char *errors = outcome->errors.bytes, *function = job->exercise->function;
    int line = 0;
    const char *typography = find_typography(job->source, &line);
    if (outcome->stopped)
        return format("The compiler was stopped: %s", describe_stop(outcome->stopped));
    if (typography)
        return at_line(
            job, line,
            format("%s. Such marks come with code pasted from a PDF or a slide.", typography));
    if (strstr(errors, "multiple definition of `main'"))
        return at_line(job, line_of_function(job->source, "main"),
                       "remove your main function. The grader supplies main, and calls your code.");
    if (strstr(errors, format("undefined reference to `%s(", function)))
        return at_line(
            job, line_of_function(job->source, function),
            format("the grader cannot find %s. Keep its name and parameters exactly as in "
                   "%s/exercises/%s.cu, and do not make it static.",
                   function, job->exercise->chapter, job->exercise->name));
    bool lacks_header = strstr(errors, ": No such file") || strstr(errors, "' file not found") ||
                        strstr(errors, ": Permission denied");
    const char *advice = lacks_header
                             ? "\nA header of your own ends in .h or .cuh, and is handed in with "
                               "the answer: in its folder, or in one below."
                             : "";
    return format("It does not compile:\n%s%s", first_lines(errors, COMPILER_LINES), advice);
}

Verdict explain_compiler(const Job *job, const Outcome *outcome) {
    return (Verdict){.why = describe_compile_error(job, outcome),
                     .unsupported = missing_feature(outcome, outcome->errors.bytes)};
}

static Records read_records(const Text *text, const char *token) {
    Records records = {0};
    const char *end = text->bytes + text->length;
    for (const char *at = text->bytes;
         (at = memmem(at, (size_t)(end - at), token, PROTOCOL_TOKEN_LENGTH)); at += strlen(at)) {
        unsigned char kind = (unsigned char)at[PROTOCOL_TOKEN_LENGTH];
        if (kind) records.of[kind] = at + PROTOCOL_TOKEN_LENGTH + 1;
    }
    return records;
}

// The line of the innermost call on the stack that is in the student's file, or 0.
static int line_in_frames(const Job *job, const char *frames) {
    List words = {0};
    ADD(&words, "addr2line", "-i", "-s", "-e", "answer");
    char *rest = format("%s", frames);
    for (const char *frame; (frame = strsep(&rest, " ")) && words.count < MAX_FRAMES;)
        if (*frame && !frame[strspn(frame, "0123456789abcdef")]) add_item(&words, frame);
    Outcome lines =
        run_with_retries((Command){words.items, job->folder, .cpu_seconds = 2, .seconds = 8});
    const char *prefix = format("%s.cu:", job->exercise->name),
               *found = strstr(lines.output.bytes, prefix);
    return found ? (int)strtol(found + strlen(prefix), NULL, 10) : 0;
}

static int line_of_failure(const Job *job, const Records *records) {
    int line = records->of[RECORD_FRAMES] ? line_in_frames(job, records->of[RECORD_FRAMES]) : 0;
    if (line <= 0 && records->of[RECORD_LINE])
        line = (int)strtol(records->of[RECORD_LINE], NULL, 10);
    return line > 0 ? line : line_of_function(job->source, job->exercise->function);
}

static const char *last_lines(const Text *text) {
    const char *start = text->bytes + text->length;
    for (int newlines = 0; start > text->bytes && (start[-1] != '\n' || ++newlines <= LAST_LINES);)
        start--;
    return first_lines(start, LAST_LINES);
}

static const char *describe_ending(const Outcome *outcome, const Records *records) {
    if (outcome->stopped) return describe_stop(outcome->stopped);
    if (records->of[RECORD_FAIL]) return records->of[RECORD_FAIL];
    const char *cuda_error = strstr(outcome->errors.bytes, "CUDA error "); // from CUDA_CHECK
    if (cuda_error && outcome->status == EXIT_FAILURE)
        return first_lines(cuda_error, 2 * LAST_LINES);
    const char *words = last_lines(&outcome->errors);
    words = *words ? format(" Its last error output:\n%s", words) : "";
    if (outcome->status > 128 && outcome->status < 128 + NSIG)
        return format("the program crashed (%s).%s", strsignal(outcome->status - 128), words);
    return format(
        "the program ended, with status %d, before the check had. Your function must return.%s",
        outcome->status, words);
}

static Section section_for(const Job *job, const Check *check, const char *finding) {
    for (int i = 0; finding && i < job->exercise->reread_count; i++)
        if (strstr(finding, format(": %s: ", job->exercise->rereads[i].kind)))
            return job->exercise->rereads[i].section;
    return check->reread;
}

// Reduces a message to what identifies the bug. For a finding, "FILE:LINE: error: KIND: ...", that
// is its place and kind. For any other message, it is the first line without its numbers.
static const char *cause_of(const char *why, bool is_finding) {
    char *cause = format("%s", first_lines(why, 1)), *rest = strstr(cause, ": "), *end = rest;
    if (!rest) return cause;
    int colons = 0;
    for (const char *at = rest; *at && !(is_finding && (colons += *at == ':') == 3); at++)
        if (!isdigit((unsigned char)*at) && !strchr(".+-", *at)) *end++ = *at;
    *end = '\0';
    return cause;
}

Verdict explain_check(const Job *job, const Check *check, const Outcome *outcome,
                      const char *token) {
    Records records = read_records(&outcome->records, token);
    const char *finding = records.of[RECORD_FINDING], *rejection = records.of[RECORD_REJECT];
    bool passed = records.of[RECORD_PASS] && outcome->status == 0 && !outcome->stopped &&
                  !finding && !rejection && !records.of[RECORD_FAIL];
    if (passed && !records.of[RECORD_LEAK]) return (Verdict){.score = check->points, .why = ""};
    if (passed)
        return (Verdict){
            .score = check->points - 1,
            .why = format("%s\nA leak costs a point.", first_lines(records.of[RECORD_LEAK], 8)),
            .cause = cause_of(records.of[RECORD_LEAK], true)};

    const char *why = finding     ? first_lines(finding, 12)
                      : rejection ? rejection
                                  : describe_ending(outcome, &records);
    if (!strstr(why, format("%s.cu:", job->exercise->name)) || !finding)
        why = at_line(job, line_of_failure(job, &records), why);
    const char *cause = cause_of(why, finding != NULL);
    if (records.of[RECORD_CASE]) why = format("With %s:\n%s", records.of[RECORD_CASE], why);
    Section section = section_for(job, check, finding);
    const char *reread = format("\nReread \"%s\": %s", section.heading, section.link);
    return (Verdict){.avoids_task = rejection != NULL,
                     .why = format("%s%s", why, reread),
                     .cause = cause,
                     .reread = reread,
                     .unsupported =
                         missing_feature(outcome, first_lines(finding ? finding : "", 1)),
                     .is_finding = finding != NULL,
                     .is_crash = outcome->status > 128 && !outcome->stopped};
}
