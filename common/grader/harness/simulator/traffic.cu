#include "../traffic.h"

#include "backend.h"

enum { MAX_HASHED_UPLOADS = 64, DRY_RUN_SECONDS = 2 };
enum { MIN_OUTPUT_BYTES = 64 }; // a shorter output may be right by chance

static struct {
    const void *output;
    size_t bytes;
    uint64_t input_hash, output_hash, dry_run_hash, upload_hashes[MAX_HASHED_UPLOADS];
    size_t upload_count;
} watch;

size_t harness_traced_count(CusimOperationKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < cusim_trace_count(); i++)
        count += cusim_trace_operation(i).kind == kind;
    return count;
}

size_t harness_traced_bytes(CusimOperationKind kind) {
    size_t bytes = 0;
    for (size_t i = 0; i < cusim_trace_count(); i++)
        if (cusim_trace_operation(i).kind == kind) bytes += cusim_trace_operation(i).bytes;
    return bytes;
}

CusimOperation harness_first_traced(CusimOperationKind kind) {
    size_t i = 0;
    while (i < cusim_trace_count() && cusim_trace_operation(i).kind != kind)
        i++;
    return cusim_trace_operation(i);
}

size_t harness_live_allocations(void) {
    return cusim_usage().device_allocations;
}

void expect_link_bytes(size_t bytes, const char *advice) {
    size_t crossed = harness_traced_bytes(CUSIM_UPLOAD) + harness_traced_bytes(CUSIM_DOWNLOAD);
    // Managed memory crosses the link without a copy, so its size counts instead. That is not done
    // if the harness holds device arrays, because such a task needs no transfer at all.
    if (crossed == 0 && harness_live_allocations() == 0) crossed = cusim_usage().peak_device_bytes;
    if (crossed > bytes)
        harness_fail("%zu bytes crossed the link between host and device, but %zu are enough. %s",
                     crossed, bytes, advice);
}

// Only uploads before the first launch count. A later one may hold what a kernel has computed.
static void hash_upload(const CusimOperation *copy) {
    if (copy->kind == CUSIM_UPLOAD && copy->bytes == watch.bytes &&
        watch.upload_count < MAX_HASHED_UPLOADS && harness_traced_count(CUSIM_KERNEL) == 0)
        watch.upload_hashes[watch.upload_count++] = harness_hash(copy->source, copy->bytes);
}

static void report_hash(void) {
    watch.dry_run_hash = harness_hash(watch.output, watch.bytes);
}

void harness_watch_arrays(const void *input, size_t input_bytes, const void *output,
                          size_t output_bytes) {
    static const size_t no_block = 0;
    watch.output = output;
    watch.bytes = output_bytes;
    watch.input_hash = harness_hash(input, input_bytes);
    watch.upload_count = 0;
    if (harness_start_dry_run(DRY_RUN_SECONDS, report_hash, &watch.dry_run_hash, sizeof(uint64_t)))
        cusim_run_only_blocks(&no_block, 0);
    else
        cusim_on_copy(hash_upload);
}

void harness_stop_watching(void) {
    harness_end_dry_run();
    watch.output_hash = harness_hash(watch.output, watch.bytes);
}

void expect_kernels_did_the_work(void) {
    if (watch.bytes < MIN_OUTPUT_BYTES || watch.output_hash == watch.input_hash) return;
    const char *output = (const char *)watch.output;
    if (memcmp(output, output + sizeof(int), watch.bytes - sizeof(int)) == 0) return; // all equal
    if (watch.dry_run_hash == watch.output_hash)
        harness_reject("the result is the same when the kernels do nothing, so it is computed on "
                       "the CPU. The work must be done on the device.");
    for (size_t i = 0; i < watch.upload_count; i++)
        if (watch.upload_hashes[i] == watch.output_hash)
            harness_reject(
                "the result was computed on the CPU, and then uploaded. The work must be "
                "done by a kernel.");
}
