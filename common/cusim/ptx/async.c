#include "async.h"

#include <string.h>

#include "core/support.h"
#include "core/tool_events.h"
#include "exec/stops.h"

static void make_room(Queue *queue) {
    size_t count = queue->end - queue->first;
    if (2 * count >= queue->capacity) {
        queue->capacity = 2 * queue->capacity + 8;
        queue->pieces = reallocate(queue->pieces, queue->capacity * sizeof(Piece));
    }
    memmove(queue->pieces, queue->pieces + queue->first, count * sizeof(Piece));
    queue->first = 0;
    queue->end = count;
}

Piece *begin_piece(Queue *queue, PieceKind kind, char *address, size_t bytes, const char *data,
                   Place place) {
    if (queue->end == queue->capacity) make_room(queue);
    Piece piece = {address, (uint32_t)bytes, queue->committed, kind, thread_number(), place, {0}};
    if (data) memcpy(piece.data, data, PIECE_BYTES);
    if (checks_are_on && bytes > 0) check_async_begin(&piece);
    queue->begun++;
    queue->pieces[queue->end] = piece;
    return &queue->pieces[queue->end++];
}

void end_piece(Queue *queue) {
    const Piece *piece = &queue->pieces[queue->first++];
    queue->ended++;
    if (checks_are_on && piece->bytes > 0) check_async_end(piece);
    if (piece->kind != THREAD_COPY && piece->kind != BULK_LOAD) return;
    if (piece->bytes == PIECE_BYTES)
        memcpy(piece->address, piece->data, PIECE_BYTES);
    else
        memcpy(piece->address, piece->data, piece->bytes);
}

void wait_for_groups(Queue *queue, unsigned in_flight, CusimSite site) {
    if (queue->committed - queue->completed > in_flight)
        queue->completed = queue->committed - in_flight;
    while (queue->first < queue->end && queue->pieces[queue->first].group < queue->completed)
        end_piece(queue);
    queue->waited_at = site;
    queue->begun_before_wait = queue->begun;
    queue->committed_before_wait = queue->committed;
}

void report_misaligned(size_t alignment, const char *what, CusimSite site) {
    Report report = thread_error(threadIdx, site, "misaligned",
                                 "gives %s an address that is no multiple of %zu", what, alignment);
    stop_kernel(&report,
                "Usual cause: a row whose length or padding is not a multiple of that many "
                "bytes, or an offset that counts elements where bytes are wanted.");
}
