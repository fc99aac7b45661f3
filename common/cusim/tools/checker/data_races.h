/*
 * Finds data races between the threads of one launch.
 *
 * Blocks run one after another. A logical clock advances whenever a block starts or threads
 * synchronize, and each access is recorded with its time and its thread. An earlier access happens
 * before the running thread's access if the same thread made it, if the two threads have
 * synchronized since, or if it was published: by releasing a lock, or by a fence followed by an
 * atomic or volatile store. Barriers for only some of the threads are in partial_barriers.h.
 */
#ifndef CUSIM_DATA_RACES_H
#define CUSIM_DATA_RACES_H

#include "shadow.h"

enum { REMEMBERED = 8 };

typedef struct {
    uint32_t now, last_barrier, block_began;
    unsigned running; /**< The number of the running thread. */
} Times;
extern Times times;

/** The running thread's latest non-atomic reads of shared memory, in a ring buffer. */
typedef struct {
    const char *addresses[REMEMBERED];
    CusimSite sites[REMEMBERED];
    unsigned count;
} LatestReads;
extern LatestReads latest_reads;

static inline void remember_read(const char *address, CusimSite site) {
    latest_reads.addresses[latest_reads.count % REMEMBERED] = address;
    latest_reads.sites[latest_reads.count++ % REMEMBERED] = site;
}

/** Advances the clock, and returns the new time. */
uint32_t tick(void);

/** When each warp's lanes last met. */
extern uint32_t warp_synced_at[MAX_WARPS];

void races_begin_launch(bool is_cooperative);
/** In a cooperative launch, a block begins again at each of its turns. */
void races_begin_block(size_t number);
void races_switch_thread(unsigned thread);
void races_pass_barrier(CusimSite site);

/** Records that a thread polls this word. If another thread then writes it, the word is a flag. */
void races_note_poll(const char *address);

/** Checks and records one span of an access. Returns whether any of it had been written before. */
bool check_span_for_races(ShadowSpan span, const Access *access);

/** Records the running thread's access, in place of any earlier one. */
void record_first_access(AccessRecord *record, Mode mode, CusimSite site);

/** Records a read, unless that would replace an unordered read made at time `since` or later. */
void record_read(AccessRecord *read, uint32_t since, CusimSite site);

/**
 * Reports a deferred write-write race if the store changed the value. `finally` means that the
 * store has certainly executed by now.
 */
void check_deferred_store(bool finally);
extern bool has_deferred_store;

#endif
