// Ends a check as passed or failed, and sends that verdict to the scorer or prints it.
#include "runtime.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TEXT_BYTES = 3072 };

static char token[PROTOCOL_TOKEN_LENGTH + 1];
static char current_case[HARNESS_CASE_BYTES];

void harness_read_token(void) {
    char input[2 * PROTOCOL_TOKEN_LENGTH] = "";
    if (read(STDIN_FILENO, input, sizeof input - 1) <= PROTOCOL_TOKEN_LENGTH) _exit(2);
    memcpy(token, input, PROTOCOL_TOKEN_LENGTH);
    harness_seed(strtoull(input + PROTOCOL_TOKEN_LENGTH, NULL, 10));
    explicit_bzero(input, sizeof input);
}

static void print_record(RecordKind kind, const char *text) {
    if (kind != RECORD_FAIL && kind != RECORD_REJECT) return;
    if (current_case[0]) printf("      With %s:\n", current_case);
    printf("      %s\n", text);
}

void harness_send(RecordKind kind, const char *text) {
    if (!token[0]) {
        print_record(kind, text);
        return;
    }
    char record[PROTOCOL_RECORD_BYTES];
    size_t head = PROTOCOL_TOKEN_LENGTH + 1;
    size_t length = strnlen(text, sizeof record - head - 1);
    memcpy(record, token, PROTOCOL_TOKEN_LENGTH);
    record[PROTOCOL_TOKEN_LENGTH] = (char)kind;
    memcpy(record + head, text, length);
    record[head + length] = '\0';
    if (write(PROTOCOL_FD, record, head + length + 1) < 0) _exit(2);
    explicit_bzero(record, PROTOCOL_TOKEN_LENGTH);
}

// This uses _exit, so that no destructor or atexit function of the submission runs after the
// verdict.
__attribute__((noreturn)) static void end_check(RecordKind kind, int line, const char *text) {
    // This comes first, because a failed launch explains more than the wrong values that it causes.
    harness_backend_finish();
    char number[16];
    snprintf(number, sizeof number, "%d", line);
    harness_send(RECORD_LINE, number);
    harness_send(kind, text);
    fflush(NULL);
    _exit(kind == RECORD_PASS ? 0 : 1);
}

void harness_pass(void) {
    harness_backend_judge_check();
    end_check(RECORD_PASS, 0, "");
}

const char *harness_current_case(void) {
    return current_case;
}

/// Formats the arguments that follow the parameter `format` into the array `text`.
#define FORMAT_ARGUMENTS(text, format)                                                             \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        vsnprintf(text, sizeof(text), format, arguments);                                          \
        va_end(arguments);                                                                         \
    } while (0)

void harness_case(const char *format, ...) {
    const char *remark = harness_backend_begin_case();
    FORMAT_ARGUMENTS(current_case, format);
    strncat(current_case, remark, sizeof current_case - strlen(current_case) - 1);
    harness_send(RECORD_CASE, current_case);
    if (getenv(PROTOCOL_SHOW)) printf("-- %s\n", current_case);
}

void harness_fail(const char *format, ...) {
    char text[TEXT_BYTES];
    FORMAT_ARGUMENTS(text, format);
    harness_send_call_stack(); // A callback may fail inside the student's function.
    end_check(RECORD_FAIL, harness_backend_launch_line(), text);
}

void harness_fail_at(int line, const char *format, ...) {
    char text[TEXT_BYTES];
    FORMAT_ARGUMENTS(text, format);
    end_check(RECORD_FAIL, line, text);
}

void harness_reject(const char *format, ...) {
    char text[TEXT_BYTES];
    FORMAT_ARGUMENTS(text, format);
    end_check(RECORD_REJECT, harness_backend_launch_line(), text);
}
