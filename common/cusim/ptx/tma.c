/* The Tensor Memory Accelerator: cp.async.bulk, of a run of bytes or of a tensor's box. */
#include <string.h>

#include "core/support.h"
#include "core/tool_events.h"
#include "instructions.h"
#include "state.h"
#include "tensor_map.h"

enum { SECTOR_BYTES = 32, BOX_ALIGNMENT = 128 };

/** A copy in either direction. */
typedef struct {
    Mbarrier *barrier; /**< NULL for a store. */
    Place place;
    char fill[PIECE_BYTES]; /**< What a load gives for elements outside the tensor. */
    uintptr_t last_sector;
    size_t sectors;
} Transfer;

static Transfer begin_transfer(void *barrier, Place place) {
    return (Transfer){barrier ? mbarrier_at(barrier, place.site) : NULL, place, {0}, 0, 0};
}

// Only the first `bytes` of the piece are in the tensor. A card stores all of it even so.
static void move_piece(Transfer *transfer, char *shared, char *global, size_t bytes) {
    Mbarrier *barrier = transfer->barrier;
    if (!barrier && bytes > 0) bytes = PIECE_BYTES;
    if (checks_are_on && bytes > 0) {
        check_lane_access(ASYNC_UNIT, global, bytes, !barrier, transfer->place.site);
        transfer->sectors += (uintptr_t)global / SECTOR_BYTES != transfer->last_sector;
        transfer->last_sector = (uintptr_t)global / SECTOR_BYTES;
    }
    if (barrier) {
        char data[PIECE_BYTES];
        memcpy(data, bytes == PIECE_BYTES ? global : transfer->fill, PIECE_BYTES);
        if (bytes % PIECE_BYTES) memcpy(data, global, bytes);
        begin_piece(&barrier->loads, BULK_LOAD, shared, PIECE_BYTES, data, transfer->place);
    } else if (bytes > 0) {
        if (checks_are_on)
            begin_piece(&own_queues()->stores, BULK_STORE, shared, bytes, NULL, transfer->place);
        memcpy(global, shared, bytes);
    }
}

static void end_transfer(const Transfer *transfer) {
    check_counted_work(&(CusimCounts){.bulk_copy_sectors = transfer->sectors},
                       transfer->place.site);
    if (transfer->barrier) wake_pollers();
}

static void bulk_copy(char *to, char *from, size_t bytes, void *barrier, Place place) {
    require_aligned(to, PIECE_BYTES, "a bulk copy, as its destination,", place.site);
    require_aligned(from, PIECE_BYTES, "a bulk copy, as its source,", place.site);
    require_aligned(from + bytes, PIECE_BYTES, "a bulk copy, as its end,", place.site);
    Transfer transfer = begin_transfer(barrier, place);
    for (size_t at = 0; at < bytes; at += PIECE_BYTES)
        move_piece(&transfer, (barrier ? to : from) + at, (barrier ? from : to) + at, PIECE_BYTES);
    end_transfer(&transfer);
}

static TensorMap read_map(const void *address, unsigned rank, CusimSite site) {
    TensorMap map;
    check_lane_access(ASYNC_UNIT, address, sizeof map, false, site);
    memcpy(&map, address, sizeof map);
    if (map.mark == TENSOR_MAP_MARK && map.rank == rank) return map;
    Report report = thread_error(threadIdx, site, "uninitialized-read",
                                 "gives TMA something that is not a tensor map of rank %u", rank);
    stop_kernel(&report, "Usual cause: a cuTensorMapEncodeTiled that failed unchecked, or another "
                         "number of coordinates than the map has dimensions.");
}

// The start of a row of the box in global memory, or NULL if that row is outside the tensor.
static char *row_of(const TensorMap *map, const int *start, size_t row) {
    char *address = map->start;
    for (unsigned axis = 1; axis < map->rank; axis++) {
        int64_t index = start[axis] + (int64_t)(row % map->box[axis] * map->steps[axis]);
        if (index < 0 || (uint64_t)index >= map->sizes[axis]) return NULL;
        address += (uint64_t)index * map->strides[axis];
        row /= map->box[axis];
    }
    return address;
}

static void require_start(const TensorMap *map, const int *start, bool is_load, CusimSite site) {
    bool is_negative = false;
    for (unsigned axis = 0; axis < map->rank; axis++)
        is_negative |= start[axis] < 0;
    require_aligned(map->start + (int64_t)start[0] * map->element_bytes, PIECE_BYTES,
                    "TMA, by the first coordinate of its box,", site);
    if (is_load || !is_negative) return;
    Report report = thread_error(threadIdx, site, "out-of-bounds",
                                 "stores a box with TMA that starts at a negative coordinate");
    stop_kernel(&report, "Usual cause: a halo. Only a load may start before the tensor does.");
}

// With a swizzle, each row of the box takes a whole span of shared memory.
static void tensor_copy(char *shared, const void *address, const int *start, unsigned rank,
                        void *barrier, Place place) {
    TensorMap map = read_map(address, rank, place.site);
    require_aligned(shared, BOX_ALIGNMENT, "TMA, for its box in shared memory,", place.site);
    require_start(&map, start, barrier, place.site);
    Transfer transfer = begin_transfer(barrier, place);
    for (size_t i = 0; map.fills_with_nan && i < PIECE_BYTES; i += 2)
        memcpy(&transfer.fill[i], &(uint16_t){0x7ff7}, 2);
    int64_t row_bytes = (int64_t)map.box[0] * map.element_bytes;
    int64_t first = (int64_t)start[0] * map.element_bytes;
    int64_t end = (int64_t)map.sizes[0] * map.element_bytes;
    size_t rows = 1, pitch = larger((size_t)row_bytes, map.swizzle_bytes);
    for (unsigned axis = 1; axis < rank; axis++)
        rows *= map.box[axis];
    for (size_t row = 0; row < rows; row++, shared += pitch) {
        char *global = row_of(&map, start, row);
        for (int64_t at = first; at < first + row_bytes; at += PIECE_BYTES) {
            bool is_inside = global && at >= 0 && at < end;
            move_piece(&transfer,
                       (char *)swizzled((uintptr_t)(shared + at - first), map.swizzle_bytes),
                       is_inside ? global + at : NULL,
                       is_inside ? smaller((size_t)(end - at), PIECE_BYTES) : 0);
        }
    }
    end_transfer(&transfer);
}

// cp.async.bulk [to], [from], bytes, [barrier]
void ptx_bulk_copy(Ptx *ptx) {
    const bool *is_shared = ptx->instruction->is_shared;
    bulk_copy(get_address(ptx, 0, is_shared[0]), get_address(ptx, 1, is_shared[1]),
              (uint32_t)get(ptx, 2), is_shared[0] ? get_address(ptx, 3, true) : NULL, ptx->place);
}

// A load is [shared], [map, {x, y}], [barrier]. A store is [map, {x, y}], [shared].
void ptx_tensor_copy(Ptx *ptx) {
    size_t is_load = ptx->instruction->is_shared[0], tensor = is_load;
    unsigned rank = (unsigned)smaller(operand_of(ptx, tensor)->count - 1, MAX_RANK);
    int start[MAX_RANK] = {0};
    for (unsigned axis = 0; axis < rank; axis++)
        start[axis] = (int)get_part(ptx, tensor, 1 + axis);
    tensor_copy(get_address(ptx, !is_load, true), get_address(ptx, tensor, false), start, rank,
                is_load ? get_address(ptx, 2, true) : NULL, ptx->place);
}

void ptx_bulk_commit(Ptx *ptx) {
    (void)ptx;
    cusim_commit_stores();
}

void ptx_bulk_wait(Ptx *ptx) {
    wait_for_groups(&own_queues()->stores, (unsigned)get(ptx, 0), ptx->place.site);
}

void cusim_bulk_copy(void *to, const void *from, size_t bytes, void *barrier) {
    bulk_copy(to, (char *)from, bytes, barrier, CALLING_PLACE);
}

void cusim_tensor_copy(void *shared, const void *map, const int *start, unsigned rank,
                       void *barrier) {
    tensor_copy(shared, map, start, rank, barrier, CALLING_PLACE);
}

void cusim_commit_stores(void) {
    own_queues()->stores.committed++;
}

void cusim_wait_for_stores(unsigned in_flight) {
    wait_for_groups(&own_queues()->stores, in_flight, __builtin_return_address(0));
}
