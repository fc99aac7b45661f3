/**
 * @file
 * A picture, in text, of when the first chunks were uploaded, added and downloaded.
 *
 * On a GPU the times come from events. The simulator has no such times, so there the picture shows
 * what the streams leave free to overlap: each operation starts as early as CUDA's rules allow.
 */
#pragma once

#ifdef __CUSIM__
#include <cusim.h>
#endif

#include "backend.h"
#include "vectors.h"

/** What happens to each chunk, in order. */
typedef enum { STAGE_UPLOAD, STAGE_KERNEL, STAGE_DOWNLOAD, TIMELINE_STAGES } TimelineStage;

#define TIMELINE_CHUNKS 6                                  /**< The chunks that are drawn. */
#define MARKS_PER_CHUNK (TIMELINE_STAGES + 1)              /**< Before, between and after stages. */
#define TIMELINE_MARKS (TIMELINE_CHUNKS * MARKS_PER_CHUNK) /**< The marks that are kept. */
#define TIMELINE_COLUMNS 72                                /**< The picture's width. */

/** The marks of one run. */
typedef struct {
    int marks;                          /**< How many have been made. */
    cudaEvent_t events[TIMELINE_MARKS]; /**< One for each mark. */
    size_t queued[TIMELINE_MARKS];      /**< Simulator only: the operations queued before each. */
    double time[TIMELINE_MARKS];        /**< When each was reached; set by timeline_end(). */
} Timeline;

#ifdef __CUSIM__
/** Models the times: a copy takes 4 units, a kernel 1, and each stage has its own engine. */
static inline void read_mark_times(Timeline *timeline) {
    static const double lengths[TIMELINE_STAGES] = {8, 1, 4};
    double end[TIMELINE_MARKS]; // of the stage that begins at each mark
    for (int mark = 0; mark + 1 < timeline->marks; mark++) {
        int stage = mark % MARKS_PER_CHUNK;
        if (stage == TIMELINE_STAGES) continue;
        double start = 0;
        for (int earlier = 0; earlier < mark; earlier++) {
            if (earlier % MARKS_PER_CHUNK == TIMELINE_STAGES) continue;
            // A stage may be many operations. Only its last one is compared.
            if (earlier % MARKS_PER_CHUNK == stage ||
                cusim_trace_ordered(timeline->queued[earlier + 1] - 1,
                                    timeline->queued[mark + 1] - 1))
                start = fmax(start, end[earlier]);
        }
        timeline->time[mark] = start;
        timeline->time[mark + 1] = end[mark] = start + lengths[stage];
    }
    cusim_trace_end();
}
#else
/** Gives each mark its time, in microseconds since the first. */
static inline void read_mark_times(Timeline *timeline) {
    for (int mark = 0; mark < timeline->marks; mark++) {
        float msec = 0;
        CUDA_CHECK(cudaEventElapsedTime(&msec, timeline->events[0], timeline->events[mark]));
        timeline->time[mark] = 1000.0 * msec;
    }
}
#endif

/** Starts a timeline. */
static inline void timeline_begin(Timeline *timeline) {
    timeline->marks = 0;
    for (int mark = 0; mark < TIMELINE_MARKS; mark++)
        CUDA_CHECK(cudaEventCreate(&timeline->events[mark]));
#ifdef __CUSIM__
    cusim_trace_begin();
#endif
}

/** Records when `stream` gets here. Call it before each stage of a chunk, and after the last. */
static inline void timeline_mark(Timeline *timeline, cudaStream_t stream) {
    if (timeline->marks == TIMELINE_MARKS) return;
#ifdef __CUSIM__
    timeline->queued[timeline->marks] = cusim_trace_count();
    if (timeline->marks == TIMELINE_MARKS - 1) cusim_trace_end();
#endif
    CUDA_CHECK(cudaEventRecord(timeline->events[timeline->marks++], stream));
}

/** Reads the marks' times and frees the events. Call it once the work has finished. */
static inline void timeline_end(Timeline *timeline) {
    read_mark_times(timeline);
    for (int mark = 0; mark < TIMELINE_MARKS; mark++)
        CUDA_CHECK(cudaEventDestroy(timeline->events[mark]));
}

/** Returns the time of the latest mark. */
static inline double timeline_length(const Timeline *timeline) {
    double length = 0;
    for (int mark = 0; mark < timeline->marks; mark++)
        length = fmax(length, timeline->time[mark]);
    return length;
}

/** Draws a row for each stage, with a chunk's number wherever that chunk is in that stage. */
static inline void draw_timeline(const Timeline *timeline, const char *title, double full_width) {
    static const char *const names[TIMELINE_STAGES] = {"upload", "kernel", "download"};
    double columns_per_unit = (TIMELINE_COLUMNS - 1) / fmax(full_width, 1e-9);
    printf("%s\n", title);
    for (int stage = 0; stage < TIMELINE_STAGES; stage++) {
        char row[TIMELINE_COLUMNS];
        memset(row, '.', sizeof row);
        // Earlier chunks are drawn last, so they cover a later one that only waits for the link.
        for (int chunk = timeline->marks / MARKS_PER_CHUNK - 1; chunk >= 0; chunk--) {
            const double *span = &timeline->time[chunk * MARKS_PER_CHUNK + stage];
            long from = lround(fmax(0, span[0]) * columns_per_unit);
            long to = lround(span[1] * columns_per_unit);
            for (long column = from; column == from || column < to; column++)
                row[column] = (char)('0' + chunk);
        }
        printf("  %-9s%.*s\n", names[stage], TIMELINE_COLUMNS, row);
    }
}

/**
 * Predicts a pipeline's speed-up from a run on one stream.
 *
 * At best each chunk costs only its slowest stage. The other stages add their time just once.
 */
static inline double predicted_speed_up(const Timeline *serial, size_t chunks, unsigned streams) {
    double stage_time[TIMELINE_STAGES] = {0, 0, 0}, all = 0, slowest = 0;
    for (int mark = 0; mark + 1 < serial->marks; mark++)
        if (mark % MARKS_PER_CHUNK < TIMELINE_STAGES)
            stage_time[mark % MARKS_PER_CHUNK] += serial->time[mark + 1] - serial->time[mark];
    for (int stage = 0; stage < TIMELINE_STAGES; stage++) {
        all += stage_time[stage];
        slowest = fmax(slowest, stage_time[stage]);
    }
    double per_chunk = fmax(slowest, all / streams); // a stream takes one chunk at a time
    return all * (double)chunks / (per_chunk * (double)(chunks - 1) + all);
}

/** One timed run of step 08. */
typedef struct {
    double usec;       /**< From the first upload to the last download. */
    Timeline timeline; /**< Its first chunks. */
} TimedRun;

/** Draws a run on one stream and a run on several, with the predicted and measured gain. */
static inline void print_overlap(const TimedRun *serial, const TimedRun *pipelined, size_t chunks,
                                 unsigned streams) {
    double width = fmax(timeline_length(&serial->timeline), timeline_length(&pipelined->timeline));
    if (on_simulator())
        puts("\ntimeline = what the streams leave free to overlap; the lengths are not times");
    else
        printf("\ntimeline = the first chunks by number, over %.0f usec\n", width);
    draw_timeline(&serial->timeline, "one stream", width);
    draw_timeline(&pipelined->timeline, "pipelined", width);
    putchar('\n');

    if (on_simulator()) {
        point_to_recording("overlap", "step08-streams");
        return;
    }
    printf("predicted overlap = %.2fx as fast as one stream\n",
           predicted_speed_up(&serial->timeline, chunks, streams));
    printf("measured overlap = %.2fx as fast as one stream\n", serial->usec / pipelined->usec);
}
