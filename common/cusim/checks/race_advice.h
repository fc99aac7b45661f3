/* Wording a race between threads, with the cure that fits what was seen. */
#ifndef CUSIM_RACE_ADVICE_H
#define CUSIM_RACE_ADVICE_H

#include "findings.h"

/** One thread's part in a race. */
typedef struct {
    CusimSite site;
    Mode mode;
    unsigned thread;
    size_t block;
    bool ran_before_barrier; /**< Some thread was at this site before the last barrier too. */
} Side;

typedef struct {
    Side later, earlier;
    const Allocation *allocation;
    const char *address;
    size_t bytes;
    bool both_store;    /**< The earlier thread made the later one's store too, to these bytes. */
    bool both_update;   /**< It made the later one's load too, and then stored here. */
    bool is_in_rounds;  /**< It has stored to one place again and again, with no barrier. */
    bool fence_is_late; /**< Its block had a fence after this, but gave no signal after that. */
    bool lacks_device_fence; /**< Its block signalled after this, with no device-wide fence. */
    CusimSite barrier;       /**< The last that the running block passed, or NULL. */
    unsigned moment;
} Race;

/** Stops the program, or holds the finding back until it is known whether warps race too. */
void report_race(const Race *race);

/** Whether one is being held back. */
extern bool race_is_held;

#endif
