/* The record of queued work that cusim.h lets a program read. */
#ifndef CUSIM_TRACE_H
#define CUSIM_TRACE_H

#include "queues.h"

/** Adds to the trace, if one is being recorded. */
void trace_work(const Work *work, CusimOperation operation);

#endif
