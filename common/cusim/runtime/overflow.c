/*
 * The integer-overflow finding. Where cusim/overflow.h gives the GPU's result, it is a warning.
 * Any other conversion or shift has the compiler's sanitizer check, and overflow there is an error.
 */
#include "base/hash_table.h"
#include "cusim.h"
#include "report.h"

#define KIND "integer-overflow"
#define CONVERSION_ADVICE "Usual cause: a value that was not clamped first, or a NaN."
#define SHIFT_ADVICE                                                                               \
    "Usual cause: a mask for all 32 lanes, made as (1u << 32) - 1. Test the count first, or "      \
    "shift a wider type."

#pragma GCC visibility push(default)
void __ubsan_handle_float_cast_overflow(void);
void __ubsan_handle_shift_out_of_bounds(void);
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
