/*
 * The arithmetic that mma.sync, wmma and wgmma share, and which lane holds which element.
 *
 * A warp holds a matrix in blocks of 8 rows by 16 bytes, and each block takes one register of every
 * lane: lane 4g + t has word t of row g. The rows of B are its columns, so that k runs along them.
 * The sums lie alike, in blocks of 8 by 8, of which lane 4g + t has columns 2t and 2t + 1 of row g.
 */
#ifndef CUSIM_PTX_MATRICES_H
#define CUSIM_PTX_MATRICES_H

#include "numbers.h"

enum { MAX_WORDS = 8, WARP_ROWS = 16 };

typedef struct {
    unsigned row, column;
} Cell;

/** Where a lane's sum number `index` lies, if the blocks go down `rows` rows and then across. */
static inline Cell cell_of_sum(unsigned lane, unsigned index, unsigned rows) {
    unsigned block = index / 2, down = rows / 8;
    return (Cell){lane / 4 + block % down * 8, lane % 4 * 2 + index % 2 + block / down * 8};
}

/**
 * A factor of a product, as words that each hold neighbours along k. Word w of row i of A, or of
 * column i of B, is `words[w * count + i]`. 8 divides `count`.
 */
typedef struct {
    PtxType type;
    unsigned count, word_count;
    uint32_t *words;
} Factor;

/** Sets the row-major `product`. Sums of 8-bit integers are exact in it. */
void multiply_matrices(float *product, const Factor *a, const Factor *b);

/** The bits of `sum + product`, where the result has the type `to` and `sum` the type `from`. */
static inline uint32_t add_product(PtxType to, PtxType from, uint32_t sum, float product,
                                   bool saturates) {
    if (to.kind != FLOATING) {
        int64_t total = (int64_t)(int32_t)sum + (int64_t)product;
        return saturates && total != (int32_t)total ? (uint32_t)INT32_MAX + (total < 0)
                                                    : (uint32_t)total;
    }
    float total =
        product + (from.bits == 32 ? cusim_decode(32, 23, sum) : cusim_decode(16, 10, sum));
    if (to.bits == 16) return cusim_encode(16, 10, total, CUSIM_ROUND_NEAREST, saturates);
    return memcpy(&sum, &total, sizeof sum), sum;
}

#endif
