/*
 * Vector clocks, which record what queued work has waited for.
 *
 * Queued work runs at once, so results never depend on timing. What CUDA's rules promise about its
 * order is kept apart: each stream numbers its work, and a clock holds, for every stream, the last
 * number that is known to have finished.
 *
 * A program may make a million streams, so a clock is a tree whose nodes never change. Clocks share
 * the parts in which they agree: a copy is free, and a join costs only as much as they differ.
 */
#ifndef CUSIM_VECTOR_CLOCK_H
#define CUSIM_VECTOR_CLOCK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** Names one piece of work. Numbers start at 1, so an all-zero ticket has always finished. */
typedef struct {
    uint32_t stream, number;
} Ticket;

/** All zero at first. Copy one with join_clock() or set_clock(), and end with clear_clock(). */
typedef struct {
    struct ClockNode *root;
} Clock;

static inline bool same_ticket(Ticket x, Ticket y) {
    return x.stream == y.stream && x.number == y.number;
}

bool clock_covers(const Clock *clock, Ticket ticket);

/** Makes `clock` cover the ticket too. */
void raise_clock(Clock *clock, Ticket ticket);

/** Makes `clock` cover all that `other` covers. */
void join_clock(Clock *clock, const Clock *other);

/** Makes `clock` cover just what `other` covers. */
void set_clock(Clock *clock, const Clock *other);

void clear_clock(Clock *clock);

#endif
