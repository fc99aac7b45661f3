/*
 * Stream capture: what is queued becomes the nodes of a graph, and does not run.
 *
 * The functions that return a status have made it the last error. A call that a capture forbids
 * also invalidates that capture, as on a GPU.
 */
#ifndef CUSIM_CAPTURE_H
#define CUSIM_CAPTURE_H

#include "api/streams/events.h"
#include "graphs.h"

/** The stream for new work, which goes to capture_task() if the stream has a `branch`. */
cudaError_t find_stream_for_work(cudaStream_t handle, Stream **stream);

/** The same, for what cannot be captured. */
cudaError_t find_uncaptured_stream(cudaStream_t handle, Stream **stream);

/** Adds a node, behind what the stream has captured so far. */
void capture_task(Stream *stream, Task task);

/** Makes the event stand for what the stream has captured, or for no capture if it is in none. */
void capture_record(Event *event, const Stream *stream);

/** A stream's wait for an event, where either is part of a capture. */
cudaError_t capture_wait(Stream *stream, const Event *event);

/** For the host's wait for an event, or query of it. */
cudaError_t refuse_if_captured(const Event *event);

/** For a call such as cudaMalloc, which a graph would not repeat. The capture's mode decides. */
cudaError_t refuse_if_unsafe(void);

/** For a wait for the whole device, which no capture allows. */
cudaError_t refuse_if_capturing(void);

/** The stream is being destroyed. */
void leave_capture(Stream *stream);

#endif
