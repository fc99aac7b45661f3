// The back end for the simulator. It watches an answer's launches and the checker's findings.
#include "backend.h"

#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_RECORDED_LAUNCHES = 1 << 16 };

static bool is_checking = true;
static const char *order_remark = "";
static int host_rounding;
static CusimCounters before_launch;

// These describe the current case.
static size_t launch_count, case_loaded_bytes, case_stored_bytes;
static size_t launch_stored_bytes[MAX_RECORDED_LAUNCHES];
static char launch_error[256];

static size_t stored_bytes(CusimCounters counters) {
    return counters.kernel_store_bytes + counters.atomics * sizeof(float);
}

static size_t loaded_bytes(CusimCounters counters) {
    return counters.kernel_load_bytes + counters.atomics * sizeof(float);
}

static void before_kernel(void) {
    before_launch = cusim_counters();
    host_rounding = fegetround();
    if (harness_is_probing()) fesetround(FE_UPWARD);
}

static void after_kernel(void) {
    fesetround(host_rounding);
    CusimCounters now = cusim_counters();
    size_t stored = stored_bytes(now) - stored_bytes(before_launch);
    case_stored_bytes += stored;
    case_loaded_bytes += loaded_bytes(now) - loaded_bytes(before_launch);
    if (launch_count < MAX_RECORDED_LAUNCHES) launch_stored_bytes[launch_count] = stored;
    *launch_error = '\0';
    harness_record_distribution(launch_count++);
}

size_t harness_launch_stored_bytes(size_t launch) {
    return launch < launch_count && launch < MAX_RECORDED_LAUNCHES ? launch_stored_bytes[launch]
                                                                   : 0;
}

// The scorer compiles an answer under its bare name. The path of every other .cu file has a folder.
static bool is_students_file(const char *file) {
    return file && !strchr(file, '/') && strcmp(strchrnul(file, '.'), ".cu") == 0;
}

bool harness_owns_file(const char *file) {
    return strstr(file, "common/grader/") || strstr(file, "tests/exercises/") ||
           strstr(file, "build/grader/private/");
}

int harness_students_line(CusimOperation operation) {
    return is_students_file(operation.file) ? operation.line : 0;
}

CusimOperation harness_traced_launch(size_t launch) {
    size_t i = 0;
    while (i < cusim_trace_count() && (cusim_trace_operation(i).kind != CUSIM_KERNEL || launch--))
        i++;
    return cusim_trace_operation(i);
}

// The harness may replace the checker's advice, which is the last line of a report.
static void send_finding(const CusimFinding *finding) {
    static char text[PROTOCOL_RECORD_BYTES];
    bool is_advised = strcmp(finding->kind, harness_options.advised_kind) == 0;
    const char *usual = is_advised ? strstr(finding->text, "Usual cause") : NULL;
    if (usual)
        snprintf(text, sizeof text, "%.*s%s\n", (int)(usual - finding->text), finding->text,
                 harness_options.advice);
    harness_send_call_stack();
    harness_send(RECORD_FINDING, usual ? text : finding->text);
}

static void on_finding(const CusimFinding *finding) {
    if (!finding->is_error && harness_owns_file(finding->file)) return;
    if (finding->is_error || strcmp(finding->kind, harness_options.forbidden_warning) == 0)
        send_finding(finding);
    else if (strcmp(finding->kind, "leak") == 0)
        harness_send(RECORD_LEAK, finding->text);
}

static void remember_launch_error(const char *text) {
    snprintf(launch_error, sizeof launch_error, "CUDA error at a launch: %s.", text);
}

// If CUDA_CHECK_LAUNCH ends the program, the simulator's reason is more exact than its message.
static void send_launch_error(void) {
    if (*launch_error) harness_send(RECORD_FAIL, launch_error);
}

void harness_backend_start(void) {
    cusim_on_finding(on_finding);
    cusim_on_kernel(before_kernel, after_kernel);
    cusim_on_refusal(remember_launch_error);
    atexit(send_launch_error);
    cusim_watch_spread();
    cusim_trace_begin();
}

void harness_reverse_order(void) {
    cusim_reverse_blocks(true);
    cusim_run_warp_first(1);
    cusim_require_fences(CUSIM_FENCES_FOR_PLAIN_DATA);
    order_remark = ", and blocks starting in reverse order, each with warp 1 first, as CUDA allows";
}

const char *harness_backend_begin_case(void) {
    harness_end_case_distribution();
    *launch_error = '\0';
    launch_count = case_loaded_bytes = case_stored_bytes = 0;
    cusim_trace_begin();
    return order_remark;
}

size_t harness_blocks_of(CusimOperation launch) {
    return (size_t)launch.grid[0] * launch.grid[1] * launch.grid[2];
}

size_t harness_threads_of(CusimOperation launch) {
    return harness_blocks_of(launch) * launch.block[0] * launch.block[1] * launch.block[2];
}

int harness_backend_launch_line(void) {
    int line = 0;
    for (size_t i = 0; i < cusim_trace_count(); i++) {
        CusimOperation operation = cusim_trace_operation(i);
        if (operation.kind == CUSIM_KERNEL && is_students_file(operation.file))
            line = operation.line;
    }
    return line;
}

void harness_stop_checking(void) {
    is_checking = false;
    cusim_stop_checking();
}

void expect_kernel_traffic(size_t loaded_bytes, size_t stored_bytes) {
    if (!is_checking || (case_loaded_bytes >= loaded_bytes && case_stored_bytes >= stored_bytes))
        return;
    if (case_loaded_bytes == 0 && case_stored_bytes == 0)
        harness_reject("no kernel touched the data. The work must be done on the device, not on "
                       "the CPU.");
    harness_fail("kernels read %zu bytes and wrote %zu, but the task needs at least %zu and %zu. "
                 "All of the work must be done on the device, none on the CPU.",
                 case_loaded_bytes, case_stored_bytes, loaded_bytes, stored_bytes);
}

void expect_threads(size_t count) {
    if (!is_checking) return;
    size_t threads = 0, launch = 0;
    for (size_t i = 0; i < cusim_trace_count(); i++) {
        CusimOperation operation = cusim_trace_operation(i);
        if (operation.kind == CUSIM_KERNEL && harness_launch_stored_bytes(launch++) > 0)
            threads = max(threads, harness_threads_of(operation));
    }
    if (threads < count)
        harness_fail("the largest launch that wrote anything has %zu thread%s. A GPU is fast only "
                     "with many threads: share the work among at least %zu.",
                     threads, threads == 1 ? "" : "s", count);
    harness_judge_case_distribution();
}

void harness_backend_judge_check(void) {
    static const char *const pipeline[] = {"make_pipeline", "queue_upload", "queue_download"};
    for (const char *helper : pipeline)
        if (!(harness_options.allowed & HARNESS_PIPELINE))
            expect_no_helper(helper, "Make the buffers, and queue the copies, in your own code.");
    harness_judge_check_distribution();
}

void harness_backend_finish(void) {
    cusim_check_now();
    cusim_check_handles();
}

void harness_limit_device_memory(size_t bytes) {
    cusim_set_capacity(cusim_usage().device_bytes + bytes);
}
