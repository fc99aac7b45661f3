/* wmma. NVIDIA leaves the layout of its fragments open. These are an H100's, as programs expect. */
#include "cusim/wmma.h"

#include "async.h"
#include "core/support.h"
#include "core/tool_events.h"
#include "exec/gather.h"
#include "exec/stops.h"
#include "matrices.h"

enum { LONGEST_SIDE = 32, ROW_BYTES = 16 };

typedef struct {
    char *elements, *matrix;
    unsigned stride;
} Move;

typedef struct {
    char *fragments[4];
} Multiplication;

static Cell size_of(const CusimFragment *type) {
    return (Cell){type->use == CUSIM_MATRIX_B ? type->k : type->m,
                  type->use == CUSIM_MATRIX_A ? type->k : type->n};
}

// A fragment of halves has 16 elements. Where a lane's share is less, they repeat it.
static unsigned distinct_elements(const CusimFragment *type) {
    return size_of(type).row * size_of(type).column / WARP_SIZE;
}

static Cell transposed(Cell cell) {
    return (Cell){cell.column, cell.row};
}

// It is as for the mma.sync instructions that make it up. With 8 rows, they work on the transpose.
static Cell cell_of(const CusimFragment *type, unsigned lane, unsigned index) {
    bool flips = type->m == 8;
    if (type->use == CUSIM_ACCUMULATOR) {
        Cell cell = cell_of_sum(lane, index % 4, WARP_ROWS);
        *(type->m == type->n ? &cell.column : &cell.row) +=
            index / 4 * (type->m == type->n ? 8 : 16);
        return flips ? transposed(cell) : cell;
    }
    bool is_left = (type->use == CUSIM_MATRIX_A) != flips;
    unsigned per_word = 32 / type->bits, block = index % distinct_elements(type) / per_word;
    unsigned across = type->k / (4 * per_word), down = is_left ? 2 : 1;
    Cell cell = {lane / 4 + 8 * (block % down + block / (down * across) * down),
                 (lane % 4 + 4 * (block / down % across)) * per_word + index % per_word};
    return type->use == CUSIM_MATRIX_A ? cell : transposed(cell);
}

static char *address_of(const CusimFragment *type, const Move *move, bool is_column_major,
                        unsigned lane, unsigned index) {
    Cell cell = cell_of(type, lane, index);
    if (is_column_major) cell = transposed(cell);
    return move->matrix + ((size_t)cell.row * move->stride + cell.column) * type->bits / 8;
}

static void require_usable(const CusimFragment *type, Move *const *lanes, unsigned length,
                           bool is_store, CusimSite site) {
    const Move *move = lanes[0];
    size_t alignment = smaller(ROW_BYTES, length * type->bits / 8);
    for (unsigned lane = 1; lane < WARP_SIZE; lane++) {
        if (lanes[lane]->matrix == move->matrix && lanes[lane]->stride == move->stride) continue;
        Report report = error_at(site, "barrier-divergence",
                                 "lanes 0 and %u of a warp give wmma different matrices", lane);
        stop_kernel(&report, "Usual cause: an address computed from the thread's number. The whole "
                             "warp moves one tile: compute it from threadIdx.x / 32.");
    }
    require_aligned(move->matrix, alignment, "wmma", site);
    bool overlaps = is_store && move->stride < length;
    if (move->stride * type->bits / 8 % alignment == 0 && !overlaps) return;
    Report report =
        overlaps ? error_at(site, "data-race", "wmma stores rows of %u elements only %u apart",
                            length, move->stride)
                 : error_at(site, "misaligned",
                            "wmma is given a leading dimension of %u, which is no multiple of %zu",
                            move->stride, alignment * 8 / type->bits);
    stop_kernel(&report,
                "Usual cause: a wrong leading dimension. It is the number of elements from "
                "one row to the next, and must make a multiple of 16 bytes. Pad the rows.");
}

// A card loads halves from shared memory with ldmatrix.
static void check_rows(const CusimFragment *type, const Move *move, Cell size, CusimSite site) {
    WarpAccess access = {FRAGMENT, false, 0, ROW_BYTES, site, {0}};
    unsigned count = size.row * size.column * type->bits / 8 / ROW_BYTES;
    for (unsigned i = 0; i < count; i++) {
        access.addresses[access.lane_count++] =
            move->matrix + i / size.row * ROW_BYTES +
            (size_t)(i % size.row) * move->stride * type->bits / 8;
        if (access.lane_count < WARP_SIZE && i + 1 < count) continue;
        check_warp_access(&access);
        access.lane_count = 0;
    }
}

// Otherwise each lane moves its own elements, two or four at once if they are neighbours.
static void check_elements(const CusimFragment *type, const Move *move, bool is_column_major,
                           bool is_store, CusimSite site) {
    unsigned each = type->bits / 8, run = type->use == CUSIM_ACCUMULATOR ? 2 : 4 / each;
    if (run > 1 && address_of(type, move, is_column_major, 0, 1) != move->matrix + each) run = 1;
    bool moves_pairs = run == 1 && each == 2; // it loads the transpose, and then runs movmatrix
    for (unsigned index = 0; index < distinct_elements(type); index += run << moves_pairs) {
        WarpAccess access = {FRAGMENT, is_store, WARP_SIZE, run * each << moves_pairs, site, {0}};
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            access.addresses[lane] =
                moves_pairs ? address_of(type, move, is_column_major, 0, index) +
                                  (size_t)(lane / 4) * move->stride * each + lane % 4 * 4
                            : address_of(type, move, is_column_major, lane, index);
        check_warp_access(&access);
    }
}

void cusim_wmma_move(const CusimFragment *type, void *elements, void *matrix, unsigned stride,
                     bool is_column_major, bool is_store) {
    CusimSite site = __builtin_return_address(0);
    size_t each = type->bits / 8;
    if (is_store) check_lane_access(FRAGMENT, elements, type->element_count * each, false, site);
    Move move = {elements, matrix, stride};
    Move *const *lanes = (Move *const *)gather(WARP_SIZE, type, &move, site);
    if (!lanes) return;
    Cell size = is_column_major ? transposed(size_of(type)) : size_of(type);
    require_usable(type, lanes, size.column, is_store, site);
    bool is_along_k = (type->use == CUSIM_MATRIX_B) == is_column_major;
    if (checks_are_on && type->use != CUSIM_ACCUMULATOR && cusim_is_shared(matrix) &&
        (each == 2 || is_along_k))
        check_rows(type, &move, size, site);
    else if (checks_are_on)
        check_elements(type, &move, is_column_major, is_store, site);
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        for (unsigned i = 0; i < type->element_count; i++) {
            char *own = lanes[lane]->elements + i * each;
            char *address = address_of(type, &move, is_column_major, lane, i);
            memcpy(is_store ? address : own, is_store ? own : address, each);
        }
}

static PtxType element_type(const CusimFragment *type) {
    return (PtxType){type->fraction    ? FLOATING
                     : type->is_signed ? SIGNED
                                       : UNSIGNED,
                     (uint8_t)type->bits, (uint8_t)type->fraction, 1};
}

static Factor read_fragment(Multiplication *const *lanes, const CusimFragment *type,
                            uint32_t *words) {
    unsigned per_word = 32 / type->bits, count = type->use == CUSIM_MATRIX_A ? type->m : type->n;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        for (unsigned i = 0; i < distinct_elements(type); i += per_word) {
            Cell cell = cell_of(type, lane, i);
            if (type->use == CUSIM_MATRIX_B) cell = transposed(cell);
            memcpy(&words[cell.column / per_word * count + cell.row],
                   lanes[lane]->fragments[1 + type->use] + i / per_word * 4, 4);
        }
    return (Factor){element_type(type), count, type->k / per_word, words};
}

void cusim_wmma_multiply(const CusimFragment *const *types, void *d, const void *a, const void *b,
                         const void *c, bool saturates) {
    CusimSite site = __builtin_return_address(0);
    Multiplication own = {{d, (char *)a, (char *)b, (char *)c}};
    for (int i = 1; checks_are_on && i < 4; i++)
        check_lane_access(FRAGMENT, own.fragments[i], types[i]->element_count * types[i]->bits / 8,
                          false, site);
    Multiplication *const *lanes = (Multiplication *const *)gather(WARP_SIZE, types, &own, site);
    if (!lanes) return;
    const CusimFragment *sums = types[0];
    uint32_t words[2][MAX_WORDS * LONGEST_SIDE];
    Factor left = read_fragment(lanes, types[1], words[0]);
    Factor right = read_fragment(lanes, types[2], words[1]);
    float product[LONGEST_SIDE * 8];
    multiply_matrices(product, &left, &right);
    PtxType to = element_type(sums), from = element_type(types[3]);
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        for (unsigned i = 0; i < sums->element_count; i++) {
            uint32_t sum = 0;
            memcpy(&sum, lanes[lane]->fragments[3] + i * from.bits / 8, from.bits / 8);
            Cell cell = cell_of(sums, lane, i);
            sum = add_product(to, from, sum, product[cell.row * sums->n + cell.column], saturates);
            memcpy(lanes[lane]->fragments[0] + i * to.bits / 8, &sum, to.bits / 8);
        }
    bool is_tf32 = sums->k == 8; // nvcc takes four m16n8k4 for it, and two m16n8k16 otherwise
    check_counted_work(&(CusimCounts){.matrix_instructions = is_tf32 ? 4 : 2,
                                      .matrix_multiply_adds = (size_t)sums->m * sums->n * sums->k},
                       site);
}
