/*
 * The integer-overflow finding. Where cusim/overflow.h gives the GPU's result, it is a warning.
 * Any other conversion or shift has the compiler's sanitizer check, and overflow there is an error.
 * Half precision is computed in software, so its overflow is found here too.
 */
#include "base/hash_table.h"
#include "core/report.h"
#include "core/tool_events.h"

#define KIND "integer-overflow"
#define CONVERSION_ADVICE "Usual cause: a value that was not clamped first, or a NaN."
#define SHIFT_ADVICE                                                                               \
    "Usual cause: a mask for all 32 lanes, made as (1u << 32) - 1. Test the count first, or "      \
    "shift a wider type."

/** What the compiler's sanitizer passes about a signed operation. */
typedef struct {
    const char *file;
    uint32_t line, column;
    const struct {
        uint16_t kind, info; /**< `info / 2` is the base 2 logarithm of the width. */
    } * type;
} Operation;

#pragma GCC visibility push(default)
void __ubsan_handle_float_cast_overflow(void);
void __ubsan_handle_shift_out_of_bounds(void);
void __ubsan_handle_add_overflow(const Operation *operation, uintptr_t left, uintptr_t right);
void __ubsan_handle_sub_overflow(const Operation *operation, uintptr_t left, uintptr_t right);
void __ubsan_handle_mul_overflow(const Operation *operation, uintptr_t left, uintptr_t right);
void __ubsan_handle_negate_overflow(const Operation *operation, uintptr_t value);
void __ubsan_handle_divrem_overflow(void);
#pragma GCC visibility pop

// Looking up a source line is slow, and every thread of a launch may come here.
static bool is_first_at(CusimSite site) {
    static HashTable seen;
    if (hash_table_get(&seen, (uintptr_t)site)) return false;
    hash_table_put(&seen, (uintptr_t)site, &seen);
    return true;
}

void cusim_conversion_overflow(CusimSite site, double value, unsigned bits, bool is_signed) {
    if (!is_first_at(site)) return;
    Report report = warning_at(site, KIND, "%g does not fit in %s integer of %u bits", value,
                               is_signed ? "a signed" : "an unsigned", bits);
    warn_once(&report, CONVERSION_ADVICE " The program goes on with a GPU's result.");
}

void cusim_shift_overflow(CusimSite site, int count, unsigned bits) {
    if (!is_first_at(site)) return;
    Report report = warning_at(site, KIND, "a value of %u bits is shifted by %d", bits, count);
    warn_once(&report, SHIFT_ADVICE " The program goes on with a GPU's result.");
}

static void warn_of_wrap(CusimSite site, const Operation *operation, uintptr_t left, char sign,
                         uintptr_t right) {
    unsigned bits = 1U << operation->type->info / 2;
    if (bits > 64 || !cusim_in_kernel() || !is_first_at(site)) return;
    Report report = warning_at(site, KIND, "%ld %c %ld does not fit in a signed integer of %u bits",
                               bits == 32 ? (int)left : (long)left, sign,
                               bits == 32 ? (int)right : (long)right, bits);
    warn_once(&report, "Usual cause: an index computed in int. Cast the first factor, as in "
                       "(size_t)row * width. If it is meant to wrap around, use unsigned.");
}

void __ubsan_handle_add_overflow(const Operation *operation, uintptr_t left, uintptr_t right) {
    warn_of_wrap(__builtin_return_address(0), operation, left, '+', right);
}

void __ubsan_handle_sub_overflow(const Operation *operation, uintptr_t left, uintptr_t right) {
    warn_of_wrap(__builtin_return_address(0), operation, left, '-', right);
}

void __ubsan_handle_mul_overflow(const Operation *operation, uintptr_t left, uintptr_t right) {
    warn_of_wrap(__builtin_return_address(0), operation, left, '*', right);
}

void __ubsan_handle_negate_overflow(const Operation *operation, uintptr_t value) {
    warn_of_wrap(__builtin_return_address(0), operation, 0, '-', value);
}

// The division itself then traps, and faults.c reports that.
void __ubsan_handle_divrem_overflow(void) {
}

static _Noreturn void stop_at_overflow(CusimSite site, const char *what, const char *advice) {
    Report report =
        error_at(site, KIND, "%s, and the simulator cannot give a GPU's result here", what);
    stop_with(&report, advice, CUSIM_EXIT_FINDING);
}

void __ubsan_handle_float_cast_overflow(void) {
    if (cusim_in_kernel())
        stop_at_overflow(__builtin_return_address(0), "a float does not fit in its integer type",
                         CONVERSION_ADVICE " Clamp it, or convert it with __float2int_rz.");
}

void __ubsan_handle_shift_out_of_bounds(void) {
    if (cusim_in_kernel())
        stop_at_overflow(__builtin_return_address(0), "a shift count is negative or too large",
                         SHIFT_ADVICE);
}

// A mask such as -1e9 is meant to become minus infinity.
void cusim_half_overflow(double value) {
    static bool has_warned;
    if (!checks_are_on || !cusim_in_kernel() || has_warned || value <= -1e6) return;
    has_warned = true;
    Report report = warning_at(__builtin_return_address(0), "not-finite",
                               "%g becomes infinity in half precision, which ends at 65504", value);
    warn_once(&report, "Usual cause: a sum or a product kept in half. Compute it in float, and "
                       "convert only the result.");
}
