#include "bounds.h"

#include "api/device/launch.h"
#include "core/debugger.h"
#include "host_pointers.h"

enum { WIDEST_HALO = 8 };

int accesses_until_bad_index;
signed char latest_byte;

static struct {
    Overrun overrun;
    CallStack stack;
    Phrase who;
    bool is_thread_index;
    unsigned deferred_id;
} bad_index;

// The latest column index that was outside its row. It may belong to the next access.
static Overrun past_row;

static size_t sought_length;
static bool is_row_length;

static void compare_row_length(Allocation *allocation) {
    is_row_length |= allocation->row_length == sought_length;
}

// `tile[0][i]` with a large i continues into the later rows, and that works on a GPU.
static bool may_run_into_next_row(const Overrun *overrun) {
    static CusimSite known[256];
    CusimSite *entry = &known[(uintptr_t)overrun->site % 256];
    if (*entry == overrun->site) return true;
    sought_length = overrun->length;
    is_row_length = false;
    for_each_allocation(compare_row_length);
    if (is_row_length) *entry = overrun->site;
    return is_row_length;
}

void report_bad_index(void) {
    if (!bad_index.overrun.site) return;
    Report report = error_in(&bad_index.stack, "out-of-bounds", "%s uses %s %lld of %zu",
                             bad_index.who.text, bad_index.overrun.picks_row ? "row" : "element",
                             bad_index.overrun.index, bad_index.overrun.length);
    report.deferred_id = bad_index.deferred_id;
    stop_at_finding(&report,
                    bad_index.is_thread_index
                        ? "Usual cause: a local array indexed by the thread's number. Each thread "
                          "has its own copy: use a plain variable, or a __shared__ array as long "
                          "as the block."
                        : "Usual cause: a loop with <= for <, or an array too short for it.");
}

void defer_bad_index(const Overrun *overrun) {
    if (!overrun->picks_row) past_row = *overrun;
    if (!overrun->picks_row && may_run_into_next_row(overrun)) return;
    // In `tile[-1][-1]` both indices are wrong. Keep waiting for the access itself.
    if (bad_index.overrun.picks_row && !overrun->picks_row) return;
    report_bad_index();
    accesses_until_bad_index = 4;
    bad_index.overrun = *overrun;
    bad_index.stack = stack_from(overrun->site);
    bad_index.who = thread_phrase(threadIdx, blockIdx);
    long long index = overrun->index;
    bad_index.is_thread_index = index == threadIdx.x || index == threadIdx.y ||
                                index == thread_number() ||
                                index == (long long)blockIdx.x * blockDim.x + threadIdx.x;
    bad_index.deferred_id = mark_deferred_finding();
}

static Report error_about(const Access *access, const Allocation *allocation, const char *kind,
                          const char *ending) {
    Phrase element = element_phrase(allocation, access->address, access->bytes);
    // The address alone would describe tile[0][-1] as the last element of row -1.
    bool is_past_row = past_row.site && past_row.length == allocation->row_length &&
                       line_of(past_row.site).line == line_of(access->site).line;
    if (is_past_row)
        element = cell_phrase(allocation, access->address, access->bytes, past_row.index);
    Report report =
        error_at(access->site, kind, "%s %s %s%s", thread_phrase(threadIdx, blockIdx).text,
                 verb_for(mode_of(access->action)), element.text, ending);
    add_origin(&report, allocation);
    return report;
}

// threadIdx.x is unsigned, so `threadIdx.x - 1` is 4294967295 in thread 0. That was meant as -1.
static ptrdiff_t intended_index(const Access *access, const Allocation *array) {
    ptrdiff_t at = (access->address - array->start) / (ptrdiff_t)access->bytes;
    return at <= UINT32_MAX && at > UINT32_MAX - (1 << 16) ? at - UINT32_MAX - 1 : at;
}

// Whether the tile has an element for every thread, and the access is only just outside it.
static bool is_just_outside(const Access *access, const Allocation *tile) {
    ptrdiff_t at = intended_index(access, tile);
    ptrdiff_t count = (ptrdiff_t)(tile->bytes / access->bytes);
    ptrdiff_t reach =
        WIDEST_HALO * (ptrdiff_t)(tile->row_length + blockDim.x * (blockDim.y > 1) + 1);
    return at >= -reach && at < count + reach &&
           count >= (ptrdiff_t)blockDim.x * blockDim.y * blockDim.z;
}

// Returns NULL if no advice that is specific to shared memory fits.
static const char *advice_on_tile_overrun(const Access *access, const Allocation *tile) {
    ptrdiff_t at = intended_index(access, tile), row = (ptrdiff_t)tile->row_length;
    if (blockIdx.x + blockIdx.y > 0 && at > 0 && access->action != UPDATES)
        return "Usual cause: an index that counts through the whole grid, where each block has an "
               "array of its own. Count from the block's start, as threadIdx does.";
    if (row >= blockDim.x && blockDim.x > blockDim.y && at == threadIdx.x * row + threadIdx.y)
        return "Usual cause: row and column swapped. The row comes first: "
               "tile[threadIdx.y][threadIdx.x].";
    if (is_just_outside(access, tile) && access->action == READS)
        return "Usual cause: a thread at the tile's edge reaches for a neighbour outside it. Give "
               "the tile a halo, and let only the threads whose neighbours are all in it compute.";
    if (tile == dynamic_shared_memory())
        return "Usual cause: the launch's third argument, the bytes of shared memory, is missing, "
               "counts elements, or leaves out a halo or a second array.";
    if (is_just_outside(access, tile) && access->action == WRITES)
        return "Usual cause: a tile without room for all that is loaded into it. With a halo it "
               "needs 2 * radius more along each side, and a thread's own element is at "
               "threadIdx.x + radius.";
    return NULL;
}

// Returns NULL for an ordinary load or store.
static const char *advice_on_instruction(const Access *access, const Allocation *allocation) {
    if (access->origin == FRAGMENT)
        return "Usual cause: a wrong leading dimension, which is the number of elements from one "
               "row to the next. Or a tile that crosses the matrix's edge: wmma moves whole tiles, "
               "so pad the matrix, or go through shared memory.";
    if (access->origin == ASYNC_COPY && allocation->kind != CUSIM_SHARED)
        return "Usual cause: a copy at the matrix's edge, or for a tile after the last. Give it a "
               "source size of 0, which fills it with zeros, or skip it.";
    if (access->origin == ASYNC_UNIT && allocation->kind != CUSIM_SHARED)
        return "Usual cause: a tensor map with a wrong size or stride. Its sizes count elements "
               "and "
               "start with the length of a row, and its strides count bytes.";
    if (access->origin >= MATRIX_ROWS && allocation->kind == CUSIM_SHARED)
        return "Usual cause: a wrong offset of a stage or a row, which counts bytes here, or too "
               "few bytes of shared memory in the launch.";
    return NULL;
}

static bool is_signed_byte(const Access *access, const Allocation *allocation) {
    ptrdiff_t at = intended_index(access, allocation);
    return at < 0 && at >= -128 && (at == latest_byte || (at < -1 && access->action >= UPDATES));
}

static const char *advice_on_overrun(const Access *access, const Allocation *allocation) {
    if (advice_on_instruction(access, allocation)) return advice_on_instruction(access, allocation);
    if (is_signed_byte(access, allocation))
        return "Usual cause: a char used as an index. It is signed, so a byte above 127 is "
               "negative: read the data as unsigned char. Any other value needs a test of its "
               "range.";
    const char *advice =
        allocation->kind == CUSIM_SHARED ? advice_on_tile_overrun(access, allocation) : NULL;
    if (advice) return advice;
    if (intended_index(access, allocation) < 0)
        return "Usual cause: i - 1 at the left edge, or an int index that has overflowed.";
    if (allocation->name) return "Usual cause: the array is shorter than the block or the loop.";
    if (allocation->pitch)
        return "Usual cause: the pitch counts bytes, not elements: a row starts at (char *)image + "
               "y * pitch. Or the guard for x or y is missing.";
    if (access->bytes >= 16 && holds(allocation, access->address, 1))
        return "Usual cause: the array ends inside this vector or struct. Take only whole ones, "
               "and the last elements one by one. Or the array's size has the wrong sizeof.";
    return "Usual cause: a missing `if (i < n)`, <= for <, or a size in elements where bytes are "
           "wanted.";
}

void check_outside_allocations(const Access *access) {
    const Allocation *intended = allocation_of(access->address);
    if (!intended && kernel_may_use(access, checked_launch)) return;
    if (!intended)
        intended = registration_in(access->address - access->bytes, 1); // just past its end
    if (!intended) report_host_pointer(access);
    if (!is_live(intended)) {
        Report report = error_about(access, intended, "use-after-free", ", which has been freed");
        stop_at_finding(&report, "Usual cause: a free that comes too early, or a second copy of "
                                 "the pointer.");
    }
    Report report = error_about(access, intended, "out-of-bounds", "");
    stop_at_finding(&report, advice_on_overrun(access, intended));
}

void check_misaligned(const Access *access) {
    // gcc calls the same hook for a struct of two doubles as for a float4, but it needs only 8
    // bytes.
    const Allocation *allocation = access->allocation;
    bool is_loose_struct = allocation->element_alignment == 8 && allocation->element_bytes >= 16;
    if (is_loose_struct && (uintptr_t)access->address % 8 == 0) return;
    Report report =
        error_about(access, allocation, "misaligned",
                    phrase(", at an address that is no multiple of %u", access->alignment).text);
    stop_at_finding(&report, "Usual cause: a pointer cast to a wider type, such as float4, after "
                             "an offset that is no multiple of its size.");
}
