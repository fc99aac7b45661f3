/*
 * The events that the simulator reports to its tools. Each has a default that does nothing, so the
 * lower layers are complete without any tool. With checks on, the linker takes the definitions in
 * tools/ instead.
 */
#ifndef CUSIM_TOOL_EVENTS_H
#define CUSIM_TOOL_EVENTS_H

#include "cusim.h"
#include "cusim/abi.h"

typedef struct Allocation Allocation;
typedef struct Copy Copy;
typedef struct Event Event;
typedef struct Piece Piece;
typedef struct Thread Thread;
typedef struct Work Work;

/** What makes an access. It decides how the profiler counts it, and what the checker advises. */
typedef enum {
    COMPILED_CODE,
    PTX_INSTRUCTION, /**< No compiler removes or merges such an access. */
    MATRIX_ROWS,     /**< ldmatrix or stmatrix, for which each lane names a row. */
    FRAGMENT,        /**< A load or a store of wmma. */
    ASYNC_COPY,      /**< cp.async. */
    ASYNC_UNIT       /**< TMA, wgmma or an mbarrier, which make no memory requests. */
} Origin;

/** A load or a store that the lanes of a warp make together, each at its own address. */
typedef struct {
    Origin origin;
    bool is_write;
    unsigned lane_count, bytes;
    CusimSite site;
    char *addresses[32];
} WarpAccess;

/** A matrix that a library call reads or writes: `count` runs of `bytes`, a `pitch` apart. */
typedef struct {
    const char *name, *start;
    size_t bytes, count, pitch;
    bool is_write;
} LibraryAccess;

extern const bool checks_are_on;

/** The program is ending, so what it does from here on is not checked. */
void suspend_checks(void);

/** Whether accesses on this thread count as a kernel's. Returns the previous setting. */
bool check_kernel_accesses(bool is_kernel);

void check_new(Allocation *allocation);
void check_free(Allocation *allocation);
void check_host_access(const void *address, size_t bytes, bool is_write, CusimSite site);

/** A host thread uses this address, through which a host function may signal that it has run. */
void check_host_signal(const void *address, bool is_write);

/** The host runs a compare-and-swap there, which may follow a plain read of the old value. */
void check_host_compare(const void *address);
void check_runtime_call(void);

/** `work` allocates or frees in the order of a stream. */
void check_whole_use(const Work *work, Allocation *allocation);

void check_queued(const Work *work);
void check_timed_record(Event *event);
void check_elapsed_time(const Event *start, const Event *end);

void check_refused_copy(const Copy *copy);
void check_accepted_copy(const Copy *copy);
void check_copy(const Work *work, const Copy *copy);
void check_copied(const Work *work, const Copy *copy);

/** What this thread does from here on is `work`; after NULL it is the host's again. */
void check_host_function(const Work *work);

void check_refused_launch(const CusimLaunch *launch, const char *reason);
void check_error_query(void);

/** Warns of the calls that have failed without the program checking. */
void check_unchecked_calls(void);

/** The host's stack below `stack_top` is the kernel's local memory. */
void check_launch_begin(const Work *work, const CusimLaunch *launch, const void *stack_top);
void check_launch_end(void);
void check_block_begin(size_t number);
void check_block_end(void);

/** `thread` runs next, on `fiber_stack`, or on the host's where that is NULL. */
void check_thread_switch(unsigned thread, const char *fiber_stack);

/** The two threads wait at different barriers. */
void check_barrier(const Thread *arriving, const Thread *first);
/** `ended` has exited without reaching the barrier at `site`. */
void check_exited_before_barrier(CusimSite site, const Thread *ended);
void check_barrier_passed(CusimSite site);
void check_thread_syncs(void);

/** The running thread calls a warp function, but is not in the mask that it gives. */
void check_lane_not_in_mask(CusimSite site, unsigned mask);
/** The running thread's shuffle reads a lane that did not take part. May change `self->result`. */
void check_absent_source(Thread *self, bool has_ended);
void check_warp_passed(unsigned warp);
void check_fence(bool is_block_scope);
void check_grid_dependency(bool waits);
void check_kernel_block(const void *start); /**< It is from a kernel's malloc or new. */
void check_bad_format(const char *format, size_t length, CusimSite site);
void check_atomic(const void *address, size_t bytes, CusimAtomicKind kind, CusimSite site,
                  const void *stack);

/** Accesses that the simulator makes for an instruction or a library, and no hook sees. */
void check_lane_access(Origin origin, const void *address, size_t bytes, bool is_write,
                       CusimSite site);
void check_warp_access(const WarpAccess *access);
void check_library_access(const LibraryAccess *access);

/** An instruction has done work that the profiler cannot derive from accesses. */
void check_counted_work(const CusimCounts *counts, CusimSite site);

/** An asynchronous operation starts to use these bytes, or has been waited for. */
void check_async_begin(const Piece *piece);
void check_async_end(const Piece *piece);

/**
 * A barrier for only some threads, known by any address. What a thread does before it arrives
 * happens before what others do after they have seen that phase complete.
 */
void check_arrival(const void *barrier);
void check_phase_complete(const void *barrier);
void check_phase_seen(const void *barrier);
void check_grid_barrier_passed(void);

/** The running thread has seen something change, so it is not stuck. */
void check_progress(void);

#endif
