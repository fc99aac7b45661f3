/* What a tool sees of the simulator: the events, and the types that they pass. */
#ifndef CUSIM_TOOL_H
#define CUSIM_TOOL_H

#include "api/memory/copies.h"
#include "api/streams/events.h"
#include "core/tool_events.h"
#include "exec/block.h"

#endif
