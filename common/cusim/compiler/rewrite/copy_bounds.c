/*
 * Only the compiler knows the size of a local or global array. So that the checker can test a
 * copy's bounds, a host pointer `p` becomes `(cusim_note_extent(p, SIZE_OF_ITS_ARRAY), p)`.
 */
#include "rewrite.h"

static void instrument_pointer(Source *source, size_t first, size_t end) {
    for (size_t at = first; at < end; at++) { // it is evaluated twice, so it must have no effects
        bool is_call = is_word(source, at) && is(source, at + 1, "(");
        bool is_increment = is(source, at, "+ -") && is(source, at + 1, "+ -");
        if (is_call || is_increment || is(source, at, "< > { = ? __null nullptr new")) return;
    }
    if (first == end || token_at(source, first)->kind == NUMBER) return;
    add_after(source, first - 1, "(cusim_note_extent(%1$s, __builtin_object_size(%1$s, 0)), ",
              spelling(source, first, end));
    add_after(source, end - 1, ")");
}

// copy = NAME "(" argument ("," argument)* ")"
void instrument_copy(Source *source, size_t at) {
    // One bit for each argument that may point to host memory.
    unsigned pointers = is(source, at, "cudaMemcpy cudaMemcpyAsync")                       ? 3
                        : is(source, at, "cudaMemcpy2D cudaMemcpy2DAsync")                 ? 5
                        : is(source, at, "cudaMemcpyToSymbol cudaMemcpyToSymbolAsync")     ? 2
                        : is(source, at, "cudaMemcpyFromSymbol cudaMemcpyFromSymbolAsync") ? 1
                                                                                           : 0;
    if (!pointers || !is(source, at + 1, "(") || is(source, at - 1, "cudaError_t")) return;
    size_t close = token_at(source, at + 1)->partner;
    for (size_t first = at + 2; pointers; pointers >>= 1) {
        size_t end = argument_end(source, first, close);
        if (!is(source, end, ",")) return;
        if (pointers & 1) instrument_pointer(source, first, end);
        first = end + 1;
    }
}
