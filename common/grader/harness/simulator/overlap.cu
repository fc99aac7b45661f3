#include "../overlap.h"

#include <cusim.h>

enum { MIN_CHUNKS = 4 };

// Returns the size of each traced operation: the bytes that a copy moved or a kernel stored.
static size_t *measure_operations(void) {
    size_t *bytes = (size_t *)harness_alloc(cusim_trace_count() * sizeof(size_t), HARNESS_PAGEABLE);
    size_t launch = 0;
    for (size_t i = 0; i < cusim_trace_count(); i++) {
        CusimOperation operation = cusim_trace_operation(i);
        bool crosses_link = operation.kind == CUSIM_UPLOAD || operation.kind == CUSIM_DOWNLOAD;
        bytes[i] = crosses_link ? operation.bytes : 0;
        if (operation.kind == CUSIM_KERNEL) bytes[i] = harness_launch_stored_bytes(launch++);
    }
    return bytes;
}

static bool is_chunk(size_t index, const size_t *bytes) {
    return bytes[index] > 0 && cusim_trace_operation(index).kind == CUSIM_KERNEL;
}

// Two copies in the same direction share the link, so overlapping them gains nothing.
static bool can_run_together(size_t index, size_t other) {
    CusimOperationKind kind = cusim_trace_operation(index).kind;
    return !cusim_trace_ordered(min(index, other), max(index, other)) &&
           (kind == CUSIM_KERNEL || kind != cusim_trace_operation(other).kind);
}

// Whether other work of at least a quarter of its size can run at the same time. The search starts
// with its neighbours in the queue, which are the most likely to.
static bool may_overlap(size_t index, const size_t *bytes) {
    if (cusim_trace_operation(index).pageable) return false;
    size_t beside = 0, enough = bytes[index] / 4 + 1, count = cusim_trace_count();
    for (size_t distance = 1; distance < count && beside < enough; distance++) {
        size_t later = index + distance, earlier = index - distance; // below 0 it wraps around
        if (later < count && can_run_together(index, later)) beside += bytes[later];
        if (earlier < count && can_run_together(index, earlier)) beside += bytes[earlier];
    }
    return beside >= enough;
}

static void expect_chunks(size_t n, const size_t *bytes) {
    size_t chunks = 0, largest_bytes = 0;
    for (size_t i = 0; i < cusim_trace_count(); i++) {
        if (!is_chunk(i, bytes)) continue;
        chunks++;
        if (bytes[i] > largest_bytes) largest_bytes = bytes[i];
    }
    if (chunks < MIN_CHUNKS)
        harness_fail("the work was done in %zu chunk%s. It takes at least four chunks, each "
                     "with its own launch, to keep a pipeline busy.",
                     chunks, chunks == 1 ? "" : "s");
    if (largest_bytes >= n * sizeof(float) / 4 * 3)
        harness_fail("one launch writes %zu of %zu elements, so little is left to overlap with it. "
                     "Use at least four chunks of similar size.",
                     largest_bytes / sizeof(float), n);
}

static void expect_two_streams(const size_t *bytes) {
    int first_stream = -1;
    for (size_t i = 0; i < cusim_trace_count(); i++) {
        if (bytes[i] == 0) continue;
        int stream = cusim_trace_operation(i).stream;
        if (first_stream < 0) first_stream = stream;
        if (stream != first_stream) return;
    }
    harness_fail("all the work is on one stream, which runs it in order. Spread the chunks over "
                 "two or more streams.");
}

static void expect_overlap(CusimOperationKind kind, const char *noun, const size_t *bytes) {
    size_t free_bytes = 0, alone_bytes = 0;
    int line = 0;
    for (size_t i = 0; i < cusim_trace_count(); i++) {
        if (bytes[i] == 0 || cusim_trace_operation(i).kind != kind) continue;
        if (may_overlap(i, bytes)) {
            free_bytes += bytes[i];
        } else {
            alone_bytes += bytes[i];
            line = cusim_trace_operation(i).line;
        }
    }
    if (alone_bytes > free_bytes)
        harness_fail_at(
            line,
            "nothing can overlap with this %s: the other work is ordered before or after it. "
            "Look for a wait between the chunks or the stages, a plain cudaMemcpy, memory that is "
            "not pinned, or a call on the default stream.",
            noun);
}

void expect_pipeline(size_t n) {
    const size_t *bytes = measure_operations();
    expect_chunks(n, bytes);
    expect_two_streams(bytes);
    expect_overlap(CUSIM_KERNEL, "kernel", bytes);
    expect_overlap(CUSIM_UPLOAD, "upload", bytes);
    expect_overlap(CUSIM_DOWNLOAD, "download", bytes);
}
