/* wgmma: four warps multiply 64 rows of A by a B that lies in shared memory. */
#include "core/support.h"
#include "core/tool_events.h"
#include "mma.h"
#include "state.h"
#include "tensor_map.h"

enum { WARPS = WARPGROUP_SIZE / WARP_SIZE, ROWS = WARPS * WARP_ROWS, DEPTH_BYTES = 4 * MAX_WORDS };

/** A matrix in shared memory, as its descriptor and the instruction give it. */
typedef struct {
    uint32_t start, leading_bytes, stride_bytes;
    unsigned span, base_offset; /**< Of the swizzle. */
    bool is_transposed;         /**< Its rows of memory run along m or n, and not along k. */
} Layout;

static Layout layout_of(uint64_t descriptor, bool is_transposed) {
    static const unsigned spans[] = {16, 128, 64, 32};
    return (Layout){
        (uint32_t)(descriptor & 0x3fff) << 4,       (uint32_t)(descriptor >> 16 & 0x3fff) << 4,
        (uint32_t)(descriptor >> 32 & 0x3fff) << 4, spans[descriptor >> 62],
        (unsigned)(descriptor >> 49 & 7),           is_transposed};
}

// Memory holds groups of eight rows of one span each. The descriptor has the distance from a group
// to the next eight rows, and to the rows' next span.
static char *piece_at(const Layout *layout, unsigned row, unsigned byte) {
    bool are_swapped = layout->is_transposed && layout->span == PIECE_BYTES;
    uint32_t down = are_swapped ? layout->leading_bytes : layout->stride_bytes;
    uint32_t across = are_swapped ? layout->stride_bytes : layout->leading_bytes;
    uint32_t address = layout->start + row / 8 * down + row % 8 * layout->span +
                       byte / layout->span * across + byte % layout->span;
    uint32_t shift = 128 * layout->base_offset;
    return cusim_from_shared((uint32_t)swizzled(address - shift, layout->span) + shift);
}

static void read_matrix(const Ptx *ptx, const Layout *layout, const Factor *factor) {
    bool flips = layout->is_transposed; // only for types of 16 bits
    unsigned count = factor->count, rows = flips ? DEPTH_BYTES / 2 : count;
    Queue *inputs = &ptx_state()->wgmma_inputs[thread_number() / WARPGROUP_SIZE];
    for (unsigned row = 0; row < rows; row++)
        for (unsigned byte = 0; byte < (flips ? 2 * count : DEPTH_BYTES); byte += PIECE_BYTES) {
            char *piece = piece_at(layout, row, byte);
            if (checks_are_on)
                begin_piece(inputs, WGMMA_INPUT, piece, PIECE_BYTES, NULL, ptx->place);
            for (unsigned i = 0; !flips && i < PIECE_BYTES; i += 4)
                memcpy(&factor->words[(byte + i) / 4 * count + row], piece + i, 4);
            for (unsigned i = 0; flips && i < PIECE_BYTES; i += 2)
                memcpy((char *)&factor->words[row / 2 * count + (byte + i) / 2] + row % 2 * 2,
                       piece + i, 2);
        }
}

// wgmma d, a, b, adds, sign of a, sign of b, transposes a, transposes b. If a is in registers, the
// last but one is left out. Types other than half and bfloat16 leave out more from the end.
static void multiply(Ptx *const *threads, const Ptx *ptx) {
    const PtxInstruction *instruction = ptx->instruction;
    unsigned n = instruction->n, k = instruction->k;
    bool is_in_registers = operand_of(ptx, 1)->is_vector;
    bool is_negated = ((int32_t)get(ptx, 4) < 0) != ((int32_t)get(ptx, 5) < 0);
    Layout left = layout_of(get(ptx, 1), get(ptx, 6));
    Layout right = layout_of(get(ptx, 2), get(ptx, 7 - is_in_registers));
    uint32_t words[MAX_WORDS * (ROWS + n)];
    Factor a = {instruction->types[1], ROWS, MAX_WORDS, words};
    Factor b = {instruction->types[2], n, MAX_WORDS, words + MAX_WORDS * ROWS};
    for (unsigned first = 0; is_in_registers && first < ROWS; first += WARP_ROWS)
        read_registers(threads + 2 * first, 1, &a, first, WARP_ROWS);
    if (!is_in_registers) read_matrix(ptx, &left, &a);
    read_matrix(ptx, &right, &b);
    float product[ROWS * n];
    multiply_matrices(product, &a, &b);
    for (unsigned i = 0; is_negated && i < ROWS * n; i++)
        product[i] = 0 - product[i];
    for (unsigned first = 0; first < ROWS; first += WARP_ROWS)
        write_sums(threads + 2 * first, &product[first * n], WARP_ROWS,
                   get_predicate(ptx, 3) ? 0 : MAX_OPERANDS, instruction->types[0]);
    check_counted_work(
        &(CusimCounts){.matrix_instructions = WARPS, .matrix_multiply_adds = (size_t)ROWS * n * k},
        ptx->place.site);
}

// The sums are set at once, but the checker must know that the program may not use them yet.
static void note_accumulators(const Ptx *ptx) {
    const Operand *sums = operand_of(ptx, 0);
    for (size_t i = 0, end = 0; i < sums->count && sums->registers[i] < ptx->output_count;
         i = end) {
        char *start = ptx->outputs[sums->registers[i]];
        for (end = i + 1; end < sums->count && sums->registers[end] < ptx->output_count &&
                          ptx->outputs[sums->registers[end]] == start + 4 * (end - i);)
            end++;
        begin_piece(&own_queues()->accumulators, WGMMA_OUTPUT, start, 4 * (end - i), NULL,
                    ptx->place);
    }
}

void ptx_wgmma(Ptx *ptx) {
    void *const *threads = gather(WARPGROUP_SIZE, ptx->instruction, ptx, ptx->place.site);
    if (threads) multiply((Ptx *const *)threads, ptx);
    if (checks_are_on) note_accumulators(ptx);
}

// Its inputs are the warpgroup's, so only one thread commits them.
void ptx_wgmma_commit(Ptx *ptx) {
    if (!checks_are_on) return;
    own_queues()->accumulators.committed++;
    if (gather(WARPGROUP_SIZE, ptx->instruction, ptx, ptx->place.site))
        ptx_state()->wgmma_inputs[thread_number() / WARPGROUP_SIZE].committed++;
}

// After the wait, any one thread may tell a producer that the whole warpgroup has read its inputs.
void ptx_wgmma_wait(Ptx *ptx) {
    if (!checks_are_on) return;
    Queue *inputs = &ptx_state()->wgmma_inputs[thread_number() / WARPGROUP_SIZE];
    if (gather(WARPGROUP_SIZE, ptx->instruction, ptx, ptx->place.site)) {
        wait_for_groups(inputs, (unsigned)get(ptx, 0), ptx->place.site);
        check_arrival(inputs);
        check_phase_complete(inputs);
    }
    check_phase_seen(inputs);
    wait_for_groups(&own_queues()->accumulators, (unsigned)get(ptx, 0), ptx->place.site);
}
