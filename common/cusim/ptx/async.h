/*
 * Asynchronous operations: cp.async, TMA and wgmma.
 *
 * Each is cut into pieces of shared memory, which wait in a queue. A copy reads its source at once,
 * but its pieces land only when a thread waits for them, the latest that a card may be. An
 * operation that reads shared memory runs at once, and only the checker needs its pieces.
 */
#ifndef CUSIM_PTX_ASYNC_H
#define CUSIM_PTX_ASYNC_H

#include "cusim/async.h"

/** The line that findings name, and that of the instruction itself, which may be in a wrapper. */
typedef struct {
    CusimSite site, instruction;
} Place;

/** In a function that a header calls. */
#define CALLING_PLACE ((Place){__builtin_return_address(0), __builtin_return_address(0)})

typedef enum {
    THREAD_COPY,     /**< cp.async writes the piece. */
    BULK_LOAD,       /**< TMA writes it. */
    BULK_STORE,      /**< TMA reads it. */
    WGMMA_INPUT,     /**< wgmma reads it. */
    WGMMA_OUTPUT,    /**< wgmma writes these local variables. */
    DEFERRED_ARRIVAL /**< No memory: `thread` arrives once its first `group` copies have landed. */
} PieceKind;

enum { PIECE_BYTES = 16 };

typedef struct Piece {
    char *address;
    uint32_t bytes, group; /**< `group` counts the commits of its queue before it. */
    PieceKind kind;
    unsigned thread;
    Place place;
    char data[PIECE_BYTES];
} Piece;

/** Pieces end in the order in which they began. */
typedef struct {
    Piece *pieces;
    size_t first, end, capacity;
    uint32_t begun, ended;         /**< Numbers of pieces. */
    uint32_t committed, completed; /**< Numbers of groups. */
    CusimSite waited_at;           /**< The latest wait, or NULL. */
    uint32_t begun_before_wait, committed_before_wait;
} Queue;

static inline bool writes_memory(const Piece *piece) {
    return piece->kind == THREAD_COPY || piece->kind == BULK_LOAD || piece->kind == WGMMA_OUTPUT;
}

/** Adds a piece of the running thread's. A copy brings its `data`. */
Piece *begin_piece(Queue *queue, PieceKind kind, char *address, size_t bytes, const char *data,
                   Place place);

/** Ends the oldest piece. If it is a copy's, it lands. */
void end_piece(Queue *queue);

/** Ends all but the latest `in_flight` committed groups. */
void wait_for_groups(Queue *queue, unsigned in_flight, CusimSite site);

_Noreturn void report_misaligned(size_t alignment, const char *what, CusimSite site);

/** Stops the program if `address` is not a multiple of `alignment`. `what` is such as "a load". */
static inline void require_aligned(const void *address, size_t alignment, const char *what,
                                   CusimSite site) {
    if ((uintptr_t)address & (alignment - 1)) report_misaligned(alignment, what, site);
}

#endif
