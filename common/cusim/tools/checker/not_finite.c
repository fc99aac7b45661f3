#include "not_finite.h"

#include <math.h>
#include <string.h>

#include "core/support.h"
#include "shadow.h"

/** A call of the maths library that gave a value that is not finite. */
typedef struct {
    const char *name;
    double argument;
    CallStack stack;
} MathsCall;

typedef enum { FINITE, IS_NAN, IS_INFINITY, IS_MINUS_INFINITY } Class;

static const char NAN_ADVICE[] =
    "Usual cause: infinity minus infinity, as when a running maximum and a masked score are both "
    "-INFINITY. Skip masked scores, or subtract 0 while the maximum is -INFINITY. 0 / 0 and zero "
    "times infinity are NaN too.";

WatchedStore watched_store;

static MathsCall first_calls[MAX_THREADS];
static const MathsCall *first_in_block;
static bool has_warned; // later ones usually follow from the first

void forget_float_exceptions(void) {
    if (fetestexcept(FLOAT_EXCEPTIONS)) feclearexcept(FLOAT_EXCEPTIONS);
    for (size_t i = 0; first_in_block && i < MAX_THREADS; i++)
        first_calls[i].name = NULL;
    first_in_block = NULL;
}

static void note_call(const char *name, double argument, double result, CusimSite site) {
    if (isfinite(result) || !kernel_is_running || has_warned || first_calls[thread_number()].name)
        return;
    if (isinf(argument) || (isnan(argument) && !fetestexcept(FE_INVALID))) return;
    first_calls[thread_number()] = (MathsCall){name, argument, stack_from(site)};
    if (!first_in_block) first_in_block = &first_calls[thread_number()];
}

// The linker sends the program's calls here. cusim.mk lists the functions.
#define WRAP(T, name)                                                                              \
    EXPORTED T __wrap_##name(T x) {                                                                \
        T result = name(x);                                                                        \
        note_call(#name, x, result, __builtin_return_address(0));                                  \
        return result;                                                                             \
    }
#define WRAP_BOTH(name) WRAP(double, name) WRAP(float, name##f)
WRAP_BOTH(exp)
WRAP_BOTH(exp2)
WRAP_BOTH(log)
WRAP_BOTH(log2)
WRAP_BOTH(sqrt)

static Class class_in(uint64_t bits, uint64_t sign, uint64_t infinity, uint64_t nan) {
    if ((bits & ~sign) == infinity) return bits & sign ? IS_MINUS_INFINITY : IS_INFINITY;
    return bits == nan || (bits == (nan | sign) && sign > UINT16_MAX) ? IS_NAN : FINITE;
}

// The type is unknown, so only the exact bits that arithmetic gives count: -1 is not taken for a
// NaN. Part of an ordinary float may look like a half's, so a pair of halves must have two.
static Class class_of(const char *address, size_t bytes) {
    Class class = FINITE;
    for (size_t at = 0; at + 2 <= bytes && !class; at += 4) {
        uint64_t bits = 0;
        memcpy(&bits, address + at, smaller(bytes - at, sizeof bits));
        uint16_t half = (uint16_t)bits;
        if (bytes == 2 || half == (uint16_t)(bits >> 16))
            class = class_in(half, 0x8000, half << 1 == 0xff00 ? 0x7f80 : 0x7c00, 0x7fff);
        if (!class && bytes > 2) class = class_in((uint32_t)bits, 1U << 31, 0x7f800000, 0x7fc00000);
        if (!class && at % 8 == 0)
            class = class_in(bits, 1ULL << 63, 0x7ffULL << 52, 0xfffULL << 51);
    }
    return class;
}

static bool has_read_nan;

static void look_for_read_nan(Allocation *allocation) {
    for (size_t at = 0; allocation->kind != CUSIM_SHARED && at + 4 <= allocation->bytes; at += 4) {
        const ShadowPage *page = &allocation->shadow->pages[at / PAGE_BYTES];
        if (!page->reads) at |= PAGE_BYTES - 4;
        const char *word = allocation->start + at;
        if (page->reads && page->reads[at % PAGE_BYTES >> page->shift].time &&
            (word + 4 <= watched_store.address ||
             word >= watched_store.address + watched_store.bytes))
            has_read_nan |= class_of(word, page->shift ? 4 : 2) == IS_NAN;
    }
}

static const char *advice_on_call(const MathsCall *call) {
    if (isnan(call->argument)) return NAN_ADVICE;
    if (starts_with(call->name, "exp"))
        return "Usual cause: expf of more than 88 is infinite. In a softmax, subtract the row's "
               "maximum from each score first.";
    if (starts_with(call->name, "sqrt"))
        return "Usual cause: a variance that rounds to below zero, as the mean of the squares "
               "minus "
               "the square of the mean can. Sum the squared distances from the mean instead.";
    return "Usual cause: the logarithm of a probability that has become 0. Work with logarithms "
           "from the start, or add a small number.";
}

static void warn_of(Class class) {
    const MathsCall *call = &first_calls[watched_store.thread];
    if (!call->name) call = first_in_block;
    const char *value = class == IS_NAN ? "a NaN" : "an infinity";
    Phrase who = thread_phrase(index_in(blockDim, watched_store.thread), blockIdx);
    Report report =
        !call ? warning_at(watched_store.site, "not-finite", "%s stores %s", who.text, value)
        : isnan(call->argument)
            ? warning_at(user_site(&call->stack), "not-finite", "%s is given a NaN", call->name)
            : warning_at(user_site(&call->stack), "not-finite", "%s of %g is not finite",
                         call->name, call->argument);
    if (call) add_note(&report, watched_store.site, "%s then stores %s here", who.text, value);
    add_launch(&report);
    warn_once(&report,
              call ? advice_on_call(call)
              : fetestexcept(FE_OVERFLOW)
                  ? "Usual cause: a sum or a product beyond a float's 3.4e38. Scale the values "
                    "first, or work with their logarithms."
              : fetestexcept(FE_DIVBYZERO)
                  ? "Usual cause: a division by zero, such as by a sum or a variance that is 0. "
                    "Add a small number to the divisor, or treat that case apart."
                  : NAN_ADVICE);
}

// -INFINITY is how scores are masked, so it counts only after log(0) or a division by zero. A
// comparison with a NaN raises a flag too, so a NaN that the launch has read excuses the others.
void check_watched_store(void) {
    Class class = class_of(watched_store.address, watched_store.bytes);
    int causes = class == IS_NAN        ? FE_INVALID
                 : class == IS_INFINITY ? FE_OVERFLOW | FE_DIVBYZERO
                                        : FE_DIVBYZERO;
    if (class && class != class_of(watched_store.old, watched_store.bytes) &&
        fetestexcept(causes)) {
        has_read_nan = false;
        if (class == IS_NAN && !first_in_block && !fetestexcept(FE_OVERFLOW | FE_DIVBYZERO))
            for_each_allocation(look_for_read_nan);
        has_warned = true;
        if (!has_read_nan) warn_of(class);
    }
    watched_store.address = NULL;
}

void begin_watching_store(const char *address, size_t bytes, CusimSite site) {
    if (watched_store.address) check_watched_store();
    if (has_warned) return;
    watched_store = (WatchedStore){
        address, smaller(bytes, sizeof watched_store.old), site, thread_number(), {0}};
    memcpy(watched_store.old, address, watched_store.bytes);
}
