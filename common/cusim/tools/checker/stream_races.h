/*
 * Finds stream races and missing synchronization, from the history of each byte: the earlier uses
 * by queued work that later work might conflict with.
 *
 * Neighbouring bytes nearly always have the same history. So a history is immutable, is stored
 * once, and is referred to by an ID. It is a linked list that shares its tail with older histories,
 * so a thousand streams that read one buffer need only a thousand records.
 */
#ifndef CUSIM_STREAM_RACES_H
#define CUSIM_STREAM_RACES_H

#include "findings.h"

typedef uint32_t HistoryId;

/** The histories of memory that no work has used yet. */
enum { UNUSED, UNUSED_UNINITIALIZED };

typedef struct {
    Ticket ticket;
    Mode mode;
    CusimOperationKind kind;
    const char *name;
    CusimSite site;        /**< The call, or the line in the kernel. */
    CusimSite queued_site; /**< The call, or the launch. */
} Use;

/** One use of memory by the running work. */
typedef struct {
    const Work *work;
    Mode mode;
    CusimSite site;
    bool writes_uninitialized; /**< It copies uninitialized bytes. */
} NewUse;

/** Returns the history after `use`. Reports a race if `use` conflicts with an unordered use. */
HistoryId history_after(HistoryId id, const NewUse *use, const Allocation *allocation,
                        const void *address, size_t bytes);

/** Reports a missing sync if the host's access conflicts with work that it has not waited for. */
void require_awaited(HistoryId id, Mode mode, CusimSite site, const Allocation *allocation,
                     const void *address, size_t bytes);

/** Returns the use by the work `ticket` that conflicts with `mode`, or NULL. */
const Use *conflicting_use_by(HistoryId id, Ticket ticket, Mode mode);

/** Whether work that the host has not waited for uses the byte, and only by atomics. */
bool has_only_atomics_pending(HistoryId id);

/** The lowest bit of an ID says whether the byte is uninitialized. */
static inline bool is_uninitialized(HistoryId id) {
    return id & 1;
}

#endif
