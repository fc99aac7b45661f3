/* A warp's matrix instructions: mma.sync, ldmatrix, stmatrix and movmatrix. */
#include "mma.h"

#include "core/tool_events.h"
#include "exec/gather.h"

enum { ROW_BYTES = 16 };

static Ptx *const *gather_warp(Ptx *ptx) {
    return (Ptx *const *)gather(WARP_SIZE, ptx->instruction, ptx, ptx->place.site);
}

// The blocks go down, and then along k.
void read_registers(Ptx *const *lanes, size_t index, const Factor *factor, unsigned first,
                    unsigned rows) {
    unsigned down = rows / 8, blocks = down * factor->word_count / 4, pitch = factor->count;
    require_registers(lanes[0], index, blocks);
    for (unsigned i = 0; i < blocks; i++) {
        size_t number = operand_of(lanes[0], index)->registers[i];
        uint32_t *block = factor->words + i / down * 4 * pitch + first + i % down * 8;
#pragma GCC unroll 32
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            block[lane % 4 * pitch + lane / 4] = (uint32_t)lanes[lane]->registers[number];
    }
}

// The usual case gets a loop of its own, for speed.
static void add_floats(Ptx *const *lanes, const float *block, unsigned columns,
                       const size_t *results, const size_t *sums) {
    size_t to[] = {results[0], results[1]}, from[] = {sums[0], sums[1]};
#pragma GCC unroll 32
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        uint64_t *registers = lanes[lane]->registers;
        float pair[2];
        for (unsigned i = 0; i < 2; i++) {
            memcpy(&pair[i], &registers[from[i]], sizeof *pair);
            pair[i] += block[lane / 4 * columns + lane % 4 * 2 + i];
        }
        for (unsigned i = 0; i < 2; i++)
            memcpy(&registers[to[i]], &pair[i], sizeof *pair);
    }
}

// A register holds one sum, or two in half precision. Each round of the outer loop is one block.
void write_sums(Ptx *const *lanes, const float *product, unsigned rows, size_t index,
                PtxType from) {
    const PtxInstruction *instruction = lanes[0]->instruction;
    PtxType to = instruction->types[0];
    bool saturates = instruction->has[IS_satfinite], adds = index < instruction->operand_count;
    unsigned columns = instruction->n, blocks = rows * columns / 64;
    require_registers(lanes[0], 0, blocks * to.bits / 16);
    if (adds) require_registers(lanes[0], index, blocks * from.bits / 16);
    for (unsigned block = 0; block < blocks; block++) {
        Cell corner = cell_of_sum(0, 2 * block, rows);
        const size_t *results = &instruction->operands[0].registers[block * to.bits / 16];
        const size_t *sums = &instruction->operands[adds * index].registers[block * from.bits / 16];
        const float *start = &product[corner.row * columns + corner.column];
        if (adds && to.fraction == 23 && from.fraction == 23) {
            add_floats(lanes, start, columns, results, sums);
            continue;
        }
        for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
            uint64_t *registers = lanes[lane]->registers;
            const float *pair = &start[lane / 4 * columns + lane % 4 * 2];
            uint32_t low = adds ? (uint32_t)registers[sums[0]] : 0;
            uint32_t high = from.bits == 16 ? low >> 16 : adds ? (uint32_t)registers[sums[1]] : 0;
            low = add_product(to, from, from.bits == 16 ? low & 0xffff : low, pair[0], saturates);
            high = add_product(to, from, high, pair[1], saturates);
            registers[results[0]] = to.bits == 16 ? high << 16 | low : low;
            if (to.bits == 32) registers[results[1]] = high;
        }
    }
}

// mma d, a, b, c, with their types in that order.
void ptx_mma(Ptx *ptx) {
    Ptx *const *lanes = gather_warp(ptx);
    if (!lanes) return;
    unsigned m = ptx->instruction->m, k = ptx->instruction->k;
    const PtxType *types = ptx->instruction->types;
    uint32_t left[MAX_WORDS * WARP_ROWS], right[MAX_WORDS * 8];
    Factor a = {types[1], m, k * types[1].bits / 32, left}, b = {types[2], 8, a.word_count, right};
    float product[WARP_ROWS * 8];
    read_registers(lanes, 1, &a, 0, m);
    read_registers(lanes, 2, &b, 0, 8);
    multiply_matrices(product, &a, &b);
    write_sums(lanes, product, m, 3, types[3]);
    if (checks_are_on)
        check_counted_work(
            &(CusimCounts){.matrix_instructions = 1, .matrix_multiply_adds = (size_t)m * 8 * k},
            ptx->place.site);
}

// Lanes 8i to 8i + 7 name the rows of matrix i. The lanes meet, as at a __syncwarp().
static WarpAccess access_rows(Ptx *const *lanes, size_t index, bool is_write) {
    const Ptx *ptx = lanes[thread_number() % WARP_SIZE];
    size_t count = operand_of(ptx, !index)->count;
    require_registers(ptx, !index, count < 3 ? count : 4);
    WarpAccess rows = {MATRIX_ROWS, is_write, 8 * (unsigned)count, ROW_BYTES, ptx->place.site, {0}};
    for (unsigned lane = 0; lane < rows.lane_count; lane++) {
        rows.addresses[lane] = get_address(lanes[lane], index, ptx->instruction->is_shared[0]);
        require_aligned(rows.addresses[lane], ROW_BYTES, is_write ? "stmatrix" : "ldmatrix",
                        ptx->place.site);
    }
    if (checks_are_on) check_warp_access(&rows);
    return rows;
}

// Where half number `part` of a lane's register lies, in the matrix with these eight rows.
static char *element_in(char *const *rows, unsigned lane, unsigned part, bool is_transposed) {
    unsigned across = lane % 4 * 2 + part;
    return is_transposed ? rows[across] + lane / 4 * 2 : rows[lane / 4] + across * 2;
}

void ptx_ldmatrix(Ptx *ptx) {
    Ptx *const *lanes = gather_warp(ptx);
    if (!lanes) return;
    WarpAccess rows = access_rows(lanes, 1, false);
    bool flips = HAS(ptx, trans);
    for (unsigned i = 0; i < rows.lane_count / 8; i++) {
        size_t number = operand_of(ptx, 0)->registers[i];
#pragma GCC unroll 32
        for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
            uint16_t low = 0, high = 0;
            memcpy(&low, element_in(&rows.addresses[8 * i], lane, 0, flips), 2);
            memcpy(&high, element_in(&rows.addresses[8 * i], lane, 1, flips), 2);
            lanes[lane]->registers[number] = (uint32_t)high << 16 | low;
        }
    }
}

void ptx_stmatrix(Ptx *ptx) {
    Ptx *const *lanes = gather_warp(ptx);
    if (!lanes) return;
    WarpAccess rows = access_rows(lanes, 0, true);
    for (unsigned i = 0; i < rows.lane_count / 8; i++)
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            for (unsigned part = 0; part < 2; part++)
                memcpy(element_in(&rows.addresses[8 * i], lane, part, HAS(ptx, trans)),
                       &(uint16_t){(uint16_t)(get_part(lanes[lane], 1, i) >> 16 * part)}, 2);
}

void ptx_movmatrix(Ptx *ptx) {
    Ptx *const *lanes = gather_warp(ptx);
    if (!lanes) return;
    uint16_t matrix[8][8];
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        memcpy(&matrix[lane / 4][lane % 4 * 2], &(uint32_t){(uint32_t)get(lanes[lane], 1)}, 4);
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        set_result(lanes[lane], (uint32_t)matrix[lane % 4 * 2 + 1][lane / 4] << 16 |
                                    matrix[lane % 4 * 2][lane / 4]);
}
