/* Events: a position in a stream's queue, and the time at which it was reached. */
#ifndef CUSIM_EVENTS_H
#define CUSIM_EVENTS_H

#include <pthread.h>

#include "queues.h"

typedef struct Event {
    Ticket record; /**< The latest; all zero before the first. */
    Clock clock;
    long long nanoseconds;
    bool is_timed, was_queried;
    struct Branch *branch; /**< If its latest record was captured. See capture.h. */
    /** What the checker notes at the record. */
    struct {
        CusimSite site;
        pthread_t thread;
        size_t work_before; /**< How much work had been queued. */
        Clock awaited;      /**< What the host had waited for. */
    } timing;
} Event;

#endif
