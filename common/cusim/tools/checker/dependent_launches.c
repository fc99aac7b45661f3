/*
 * Finds what a dependent launch uses too early. On a card it may overlap the kernel before it,
 * until it calls cudaGridDependencySynchronize(). One thread's call is credited to its whole block.
 */
#include "core/tool_events.h"
#include "kernel_accesses.h"
#include "shadow.h"

typedef struct {
    Ticket ticket;
    bool has_triggered; // if not, it ends before the next starts, and only its stores are late
} Kernel;

static Kernel previous, current;
bool may_overlap_previous;

static void set_overlap(bool may_overlap) {
    full_checks += may_overlap - may_overlap_previous;
    may_overlap_previous = may_overlap;
}

// Each node of a graph has a stream of its own.
static bool directly_follows(Ticket later, Ticket earlier) {
    if (clock_covers(&host_clock, earlier)) return false;
    if (!stream_of(later)->node.number)
        return later.stream == earlier.stream && later.number == earlier.number + 1;
    return same_ticket(stream_of(later)->node.launch, stream_of(earlier)->node.launch);
}

void begin_dependent_block(void) {
    if (!same_ticket(current.ticket, checked_work->ticket))
        previous = current, current = (Kernel){checked_work->ticket, false};
    set_overlap(checked_launch->is_dependent && directly_follows(current.ticket, previous.ticket));
}

void check_grid_dependency(bool waits) {
    if (waits)
        set_overlap(false);
    else
        current.has_triggered = true;
}

void check_early_access(const Access *access, HistoryId id) {
    Mode mode = mode_of(access->action);
    const Use *use = conflicting_use_by(id, previous.ticket, mode);
    if (!use || (use->mode == READS && !previous.has_triggered)) return;
    Report report = error_at(
        access->site, "stream-race", "%s %s %s, before it has waited for the previous kernel",
        checked_work->name, verb_for(mode),
        element_phrase(access->allocation, access->address, access->bytes).text);
    add_note(&report, use->site, "%s %s it here, and may still be running", use->name,
             verb_for(use->mode));
    add_origin(&report, access->allocation);
    stop_at_finding(&report, "Usual cause: a dependent launch, which starts early. Call "
                             "cudaGridDependencySynchronize() before this line.");
}
