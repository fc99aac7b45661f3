/* Streams, and CUDA's rules for what queued work and the host wait for. */
#ifndef CUSIM_QUEUES_H
#define CUSIM_QUEUES_H

#include "api/handles.h"
#include "core/vector_clock.h"
#include "cusim.h"
#include "cusim/abi.h"

/** A queue of work. Each node of an executable graph is one too, which the program never sees. */
typedef struct {
    Ticket last;     /**< Its latest work. `last.stream` is its index; the default stream's is 0. */
    Clock clock;     /**< What that work waited for, apart from `host_clock`. */
    uint32_t number; /**< As the program counts its streams. A node has that of its launch. */
    bool is_blocking; /**< It synchronizes with the default stream. */
    bool was_queried, is_busy;
    struct {
        uint32_t number; /**< From 1, as the nodes were added. 0 for a stream of the program's. */
        Ticket launch;   /**< Where the graph's latest launch began. */
        CusimSite launch_site;
    } node;
    struct Branch *branch; /**< While it is being captured. See capture.h. */
} Stream;

/** Two more kinds of work, which order memory but move none. The trace leaves them out. */
#define ORDERED_MALLOC ((CusimOperationKind)(CUSIM_HOST_FUNCTION + 1))
#define ORDERED_FREE ((CusimOperationKind)(CUSIM_HOST_FUNCTION + 2))

/** A piece of queued work. It also waits for all that `host_clock` covers. */
typedef struct Work {
    Ticket ticket;
    const Clock *after; /**< What it waits for, and itself. Valid until more is queued. */
    CusimOperationKind kind;
    const char *name;
    CusimSite site;
} Work;

/** What the host has waited for. */
extern Clock host_clock;

/** The same, without the waits that a driver makes today but does not promise. */
extern Clock promised_clock;

/** Whether that is everything. May be read without the lock. */
extern _Atomic bool all_is_awaited;

cudaStream_t new_stream(bool is_blocking);

/** The stream behind a handle, or NULL if there is none. */
Stream *find_stream(cudaStream_t handle);

/** The stream, perhaps a destroyed one, that gave out the ticket. */
const Stream *stream_of(Ticket ticket);

/** The queue of a graph's node. */
Stream *new_node_stream(uint32_t node_number);

/** Call when nothing more will be queued in the stream. */
void retire_stream(Stream *stream);

/** Queues a marker, such as an event. It also waits for `also`, unless that is NULL. */
Ticket queue_marker(Stream *stream, const Clock *also);

/** Queues what the current call does, and adds it to the trace. */
Work queue_work(Stream *stream, CusimOperation operation);

void wait_for(const Clock *clock);
void wait_for_stream(Stream *stream);
void wait_for_everything(void);

/** A wait that today's drivers make, but that CUDA does not promise. */
void wait_implicitly(const Clock *clock);

/** The host now knows, without waiting, that this work has finished. */
void mark_finished(const Clock *clock);

/**
 * Answers a query. Work is never ready the first time it is asked about, so that a program which
 * ignores the answer is caught, and always the second, so that one which polls goes on.
 */
cudaError_t answer_query(Ticket ticket, const Clock *clock, bool *was_queried);

/** All that the program has created. */
extern Handles stream_handles;
const Handles *event_handles(void);

/** For cudaDeviceReset. */
void destroy_all_streams(void);
void destroy_all_events(void);

#endif
