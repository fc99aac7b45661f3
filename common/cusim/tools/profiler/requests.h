/*
 * Groups the accesses of a warp's lanes into memory requests.
 *
 * A warp runs as far as it can before the next one starts, so only one warp has open requests at a
 * time. They are counted and cleared when that warp stops.
 */
#ifndef CUSIM_REQUESTS_H
#define CUSIM_REQUESTS_H

#include "tools/hooks/listeners.h"

extern const Listener request_listener;

#endif
