#include "stream_races.h"

#include "core/support.h"
#include "memory_limit.h"

enum {
    CACHED_TRANSITIONS = 1 << 12, // the size of the cache of transitions
    LOOK_BACK = 16                // how many recent histories are searched for a duplicate
};

/** A history's index plus 1, or 0 for none. A HistoryId is a Link followed by one flag bit. */
typedef uint32_t Link;

/**
 * The uses of a byte form runs: consecutive uses that do not conflict, such as several reads. Every
 * use in a run is ordered after the whole run before it. So a new use needs to be compared with
 * only the last two runs.
 */
typedef struct {
    Use use;
    Link rest;       // the earlier uses of its run
    Link run_before; // the previous run, which has a different mode
    Ticket precedes; // a cache: work that is known to come after this whole run
    bool is_awaited; // a cache: the host has waited for this whole run
} History;

/** A cached result of history_after(), which had no race. */
typedef struct {
    Ticket ticket;
    CusimSite site;
    HistoryId before, after;
    unsigned variant;
} Transition;

static History *histories;
static size_t history_count;
static Transition transitions[CACHED_TRANSITIONS][2];

static History *history_at_link(Link link) {
    return &histories[link - 1];
}

static bool conflict(Mode x, Mode y) {
    return x != y || x == WRITES;
}

static const char *operation_verb(CusimOperationKind kind, Mode mode) {
    return kind == ORDERED_MALLOC ? "allocates" : kind == ORDERED_FREE ? "frees" : verb_for(mode);
}

static bool is_node(Ticket ticket) {
    return stream_of(ticket)->node.number != 0;
}

static void add_graph_launch(Report *report, Ticket ticket) {
    if (!is_node(ticket)) return;
    const Stream *queue = stream_of(ticket);
    add_note(
        report, queue->node.launch_site, "%s",
        work_phrase(CUSIM_HOST_FUNCTION, "the graph was launched here,", queue->node.launch).text);
}

static void add_earlier_use(Report *report, const Use *use, const char *ending) {
    add_note(report, use->site, "%s %s it here%s",
             work_phrase(use->kind, use->name, use->ticket).text,
             operation_verb(use->kind, use->mode), ending);
    if (use->site != use->queued_site)
        add_note(report, use->queued_site,
                 is_node(use->ticket) ? "that node was added here" : "that was queued here");
    add_graph_launch(report, use->ticket);
}

static const char *advice_on_race(const Use *earlier, const Work *work, bool in_one_graph) {
    if (in_one_graph)
        return "Usual cause: a missing dependency. List the one node among the other's "
               "dependencies or, in a capture, make its stream wait for an event behind it.";
    if (earlier->kind == ORDERED_MALLOC)
        return "Usual cause: memory from cudaMallocAsync used in another stream at once. Record an "
               "event behind the allocation, and make that stream wait for it.";
    if (work->kind == ORDERED_FREE)
        return "Usual cause: cudaFreeAsync in another stream than the last use. Free in that "
               "stream, or wait for an event behind the use.";
    return "Usual cause: two streams share a buffer, or work is queued in the wrong stream. Use "
           "one "
           "stream, a buffer each, or an event.";
}

static _Noreturn void report_race(const Use *earlier, const NewUse *use,
                                  const Allocation *allocation, const void *address, size_t bytes) {
    const Work *work = use->work;
    bool in_one_graph =
        is_node(work->ticket) &&
        same_ticket(stream_of(work->ticket)->node.launch, stream_of(earlier->ticket)->node.launch);
    Report report = error_at(use->site, "stream-race", "%s %s %s, which %s",
                             work_phrase(work->kind, work->name, work->ticket).text,
                             operation_verb(work->kind, use->mode),
                             element_phrase(allocation, address, bytes).text,
                             earlier->kind == ORDERED_MALLOC ? "may not be allocated yet"
                             : in_one_graph ? "another node of the graph may still use"
                                            : "other work may still use");
    if (use->site != work->site)
        add_note(&report, work->site,
                 is_node(work->ticket) ? "the node was added here" : "queued here");
    if (!in_one_graph) add_graph_launch(&report, work->ticket);
    add_earlier_use(&report, earlier,
                    in_one_graph ? ", and neither node depends on the other"
                                 : ", and nothing orders the two");
    if (earlier->kind != ORDERED_MALLOC) add_origin(&report, allocation);
    stop_at_finding(&report, advice_on_race(earlier, work, in_one_graph));
}

// Returns the latest use in the run that is not ordered before `work`, or before the host if `work`
// is NULL.
static Link first_unordered(Link run, const Work *work) {
    Link end = run;
    for (; end; end = history_at_link(end)->rest) {
        const History *each = history_at_link(end);
        if (each->is_awaited || (work && same_ticket(each->precedes, work->ticket))) break;
        if (!clock_covers(&host_clock, each->use.ticket) &&
            !(work && clock_covers(work->after, each->use.ticket)))
            return end;
    }
    for (; run != end; run = history_at_link(run)->rest) {
        if (work) history_at_link(run)->precedes = work->ticket;
        history_at_link(run)->is_awaited = !work;
    }
    return 0;
}

// Returns an earlier use that conflicts with `mode` and is not ordered before `work`, or NULL.
static const Use *find_conflict(Link latest, Mode mode, const Work *work) {
    Link runs[] = {latest ? history_at_link(latest)->run_before : 0, latest};
    for (int i = 0; i < 2; i++) {
        if (!runs[i] || !conflict(history_at_link(runs[i])->use.mode, mode)) continue;
        Link conflicting = first_unordered(runs[i], work);
        if (conflicting) return &history_at_link(conflicting)->use;
    }
    return NULL;
}

static bool already_covers(Link link, const NewUse *use) {
    const Use *earlier = link ? &history_at_link(link)->use : NULL;
    return earlier && same_ticket(earlier->ticket, use->work->ticket) &&
           (earlier->mode == use->mode || earlier->mode == WRITES);
}

static Link intern_history(History history) {
    for (Link link = (Link)history_count; link > 0 && link + LOOK_BACK > history_count; link--) {
        const History *kept = history_at_link(link);
        if (same_ticket(kept->use.ticket, history.use.ticket) &&
            kept->use.mode == history.use.mode && kept->use.site == history.use.site &&
            kept->rest == history.rest && kept->run_before == history.run_before)
            return link;
    }
    track_checker_memory(sizeof history);
    APPEND(histories, history_count, history);
    return (Link)history_count;
}

// Drops the uses that can no longer race, so that neighbouring bytes get the same history again.
static Link with_use(Link latest, const NewUse *use) {
    const Work *work = use->work;
    History history = {
        .use = {work->ticket, use->mode, work->kind, work->name, use->site, work->site}};
    if (latest) {
        const History *past = history_at_link(latest);
        if (already_covers(latest, use) || already_covers(past->run_before, use)) return latest;
        bool continues_run = !conflict(past->use.mode, use->mode);
        if (continues_run) history.rest = first_unordered(latest, work);
        if (use->mode != WRITES)
            history.run_before = first_unordered(continues_run ? past->run_before : latest, NULL);
    }
    return intern_history(history);
}

static HistoryId compute_transition(HistoryId id, const NewUse *use, const Allocation *allocation,
                                    const void *address, size_t bytes) {
    const Use *conflicting = find_conflict(id / 2, use->mode, use->work);
    if (conflicting) report_race(conflicting, use, allocation, address, bytes);
    bool unset = use->mode == READS ? is_uninitialized(id) : use->writes_uninitialized;
    return 2 * with_use(id / 2, use) + unset;
}

HistoryId history_after(HistoryId id, const NewUse *use, const Allocation *allocation,
                        const void *address, size_t bytes) {
    unsigned variant = 2 * use->mode + use->writes_uninitialized;
    Transition *pair =
        transitions[((uintptr_t)use->site * 31 + (uintptr_t)id * 2654435761U + variant) %
                    CACHED_TRANSITIONS];
    for (int i = 0; i < 2; i++)
        if (pair[i].before == id && pair[i].site == use->site && pair[i].variant == variant &&
            same_ticket(pair[i].ticket, use->work->ticket))
            return pair[i].after;
    pair[1] = pair[0];
    pair[0] = (Transition){use->work->ticket, use->site, id,
                           compute_transition(id, use, allocation, address, bytes), variant};
    return pair[0].after;
}

const Use *conflicting_use_by(HistoryId id, Ticket ticket, Mode mode) {
    Link runs[] = {id / 2, id / 2 ? history_at_link(id / 2)->run_before : 0};
    for (int i = 0; i < 2; i++) {
        const Use *use = runs[i] ? &history_at_link(runs[i])->use : NULL;
        if (use && same_ticket(use->ticket, ticket) && conflict(use->mode, mode)) return use;
    }
    return NULL;
}

bool has_only_atomics_pending(HistoryId id) {
    return find_conflict(id / 2, READS, NULL) && !find_conflict(id / 2, UPDATES, NULL);
}

void require_awaited(HistoryId id, Mode mode, CusimSite site, const Allocation *allocation,
                     const void *address, size_t bytes) {
    const Use *conflicting = find_conflict(id / 2, mode, NULL);
    if (!conflicting) return;
    Report report =
        error_at(site, "missing-sync", "the host %s %s, which queued work may still use",
                 verb_for(mode), element_phrase(allocation, address, bytes).text);
    add_earlier_use(&report, conflicting, ", and the host has not waited for that");
    add_origin(&report, allocation);
    stop_at_finding(&report, "Usual cause: a launch or an Async call taken to be finished when "
                             "it returns. Synchronize its stream, an event or the device first.");
}
