/* Reports a data race, and chooses the advice that fits the pattern of accesses. */
#ifndef CUSIM_RACE_ADVICE_H
#define CUSIM_RACE_ADVICE_H

#include "findings.h"

/** One of the two accesses in a race. */
typedef struct {
    CusimSite site;
    Mode mode;
    unsigned thread;
    size_t block;
    bool ran_before_barrier; /**< Some thread was at this site before the last barrier too. */
} RaceAccess;

typedef struct {
    RaceAccess later, earlier;
    const Allocation *allocation;
    const char *address;
    size_t bytes;
    bool both_store;    /**< The earlier thread also ran the later store, on the same bytes. */
    bool both_update;   /**< The earlier thread also ran the later load, and then stored here. */
    bool is_in_loop;    /**< The earlier thread has stored repeatedly, with no barrier between. */
    bool fence_is_late; /**< The earlier block ran a fence, but set no flag after the fence. */
    bool read_follows_fence; /**< The earlier block ran a fence, and then read these bytes. */
    bool lacks_device_fence; /**< The earlier block set a flag with no device-wide fence. */
    CusimSite barrier;       /**< The running block's latest barrier, or NULL. */
    unsigned deferred_id;
} Race;

/**
 * Stops the program. A race within one warp is deferred, to see whether different warps race too.
 */
void report_race(const Race *race);

/** Whether a race has been deferred. */
extern bool has_deferred_race;

#endif
