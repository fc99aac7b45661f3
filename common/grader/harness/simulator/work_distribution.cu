// Judges how an answer distributes its work among threads and blocks. harness.h lists the rules.
//
// Each launch is judged alone, so adding a well distributed dummy launch gains nothing. The bytes
// of the bad launches are then compared with the size of the data, so a small serial step passes.
#include "backend.h"

#include <stdio.h>
#include <string.h>

enum Fault { FEW_THREADS, REPEATED, THIN_BLOCKS, ONE_BLOCK, FAULTS };

static const struct {
    size_t min_elements; // The rule does not apply to less data.
    unsigned allowed_by;
    const char *reason;
} RULES[FAULTS] = {
    {256, 0,
     "one thread, or a few, do most of the work. One GPU thread is far slower than the CPU: let "
     "each thread find its own elements from its index."},
    {256, 0,
     "each thread also does the work of other threads, so more threads do not make it faster. Give "
     "each element to one thread, by threadIdx and, with several blocks, blockIdx."},
    {256, HARNESS_THIN_BLOCKS,
     "one thread, or a few, do the work of each block. A GPU runs threads in warps of 32, so most "
     "of it stays idle. Use blocks of 32 threads or more, and give each thread a share."},
    {50000, HARNESS_ONE_BLOCK,
     "one block does half of the work or more. A block runs on one multiprocessor, and a GPU has "
     "dozens. Launch more blocks as the data grows."},
};

// The totals of the current case.
static struct {
    size_t accesses, bytes;
    size_t faulty_bytes[FAULTS], worst_bytes[FAULTS], worst_launch[FAULTS];
} totals;

// What the cases of this check have shown about each rule.
static struct {
    bool was_tried, was_kept;
    int line;
    char broken_with[HARNESS_CASE_BYTES];
} history[FAULTS];

static bool repeats_work(CusimSpread spread) {
    size_t turn_bytes = spread.longest_turn * spread.bytes / spread.accesses;
    if (spread.longest_turn >= 256 && 2 * turn_bytes >= spread.largest_array_bytes) return true;
    // A kernel may store an element again after each barrier.
    size_t rounds = 1 + spread.barriers / spread.blocks;
    return spread.stored_bytes > 3 * rounds * spread.output_bytes;
}

void harness_record_distribution(size_t launch) {
    CusimSpread spread = cusim_last_spread();
    if (spread.accesses == 0 || spread.blocks == 0) return;
    totals.accesses += spread.accesses;
    totals.bytes += spread.bytes;
    bool is_one_block = 20 * spread.by_busiest_block > 9 * spread.accesses;
    size_t faulty[FAULTS] = {spread.by_busy_threads, repeats_work(spread) ? spread.accesses : 0,
                             spread.by_thin_blocks, is_one_block ? spread.accesses : 0};
    for (int fault = 0; fault < FAULTS; fault++) {
        size_t bytes = faulty[fault] * spread.bytes / spread.accesses;
        totals.faulty_bytes[fault] += bytes;
        if (bytes <= totals.worst_bytes[fault]) continue;
        totals.worst_bytes[fault] = bytes;
        totals.worst_launch[fault] = launch;
    }
}

// Whether these bytes are a large part of the data, and the data is large enough for the rule.
static bool is_significant(size_t bytes, int fault) {
    if (bytes == 0 || harness_options.allowed & RULES[fault].allowed_by) return false;
    size_t data_bytes = harness_largest_array_bytes();
    size_t element_bytes = min(totals.bytes / totals.accesses, sizeof(float));
    return 2 * bytes >= data_bytes &&
           min(bytes, data_bytes) / element_bytes >= RULES[fault].min_elements;
}

static bool breaks_rule(int fault, int *line) {
    if (!is_significant(totals.faulty_bytes[fault], fault)) return false;
    CusimOperation launch = harness_traced_launch(totals.worst_launch[fault]);
    *line = harness_students_line(launch);
    if (!launch.file || !harness_owns_file(launch.file)) return true;
    // The answer is not to blame for a shape that the harness chose.
    return fault != ONE_BLOCK && harness_threads_of(launch) >= 32 * harness_blocks_of(launch);
}

void harness_judge_case_distribution(void) {
    for (int fault = 0, line = 0; fault < FAULTS; fault++)
        if (breaks_rule(fault, &line)) harness_fail_at(line, "%s", RULES[fault].reason);
}

void harness_end_case_distribution(void) {
    bool is_judged = !(harness_options.allowed & HARNESS_ANY_SPREAD);
    for (int fault = 0; is_judged && fault < FAULTS; fault++) {
        if (!is_significant(totals.bytes, fault) || history[fault].was_kept) continue;
        history[fault].was_kept = !breaks_rule(fault, &history[fault].line);
        snprintf(history[fault].broken_with, HARNESS_CASE_BYTES, "%s", harness_current_case());
        history[fault].was_tried = true;
    }
    memset(&totals, 0, sizeof totals);
}

// One good case is enough, because a shape such as a single column may not allow a good one.
void harness_judge_check_distribution(void) {
    harness_end_case_distribution();
    for (int fault = 0; fault < FAULTS; fault++) {
        if (!history[fault].was_tried || history[fault].was_kept) continue;
        if (*history[fault].broken_with) harness_send(RECORD_CASE, history[fault].broken_with);
        harness_fail_at(history[fault].line, "%s", RULES[fault].reason);
    }
}
