/* Launches: validating the configuration, and queueing the kernel. */
#ifndef CUSIM_RUNTIME_LAUNCH_H
#define CUSIM_RUNTIME_LAUNCH_H

#include "api/streams/queues.h"
#include "exec/variables.h"

/** NULL for a launch that CUDA accepts. */
const char *why_refused(const CusimLaunch *launch);

/** Queues a launch that was accepted, and runs it. */
void run_launch(Stream *stream, const CusimLaunch *launch);

#endif
