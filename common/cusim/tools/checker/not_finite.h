/*
 * Finds a launch's first NaN or infinity that arithmetic has made and a thread has stored. One that
 * stays in a register is often harmless, as in a spare thread's 0 / 0, or in 1 / (1 + expf(100)).
 *
 * The processor's exception flags tell that one was made. From then on, each store is looked at.
 */
#ifndef CUSIM_NOT_FINITE_H
#define CUSIM_NOT_FINITE_H

#include <fenv.h>

#include "findings.h"

enum { FLOAT_EXCEPTIONS = FE_INVALID | FE_OVERFLOW | FE_DIVBYZERO };

/** A hook runs before its store, so the value is looked at later. */
typedef struct {
    const char *address;
    size_t bytes;
    CusimSite site;
    unsigned thread;
    char old[16];
} WatchedStore;
extern WatchedStore watched_store;

void begin_watching_store(const char *address, size_t bytes, CusimSite site);
void check_watched_store(void);

/** Call before each store to shared or global memory. */
static inline void watch_store(const char *address, size_t bytes, CusimSite site) {
#ifdef __x86_64__
    if (__builtin_ia32_stmxcsr() & FLOAT_EXCEPTIONS) begin_watching_store(address, bytes, site);
#else
    if (fetestexcept(FLOAT_EXCEPTIONS)) begin_watching_store(address, bytes, site);
#endif
}

/** Call when a block begins. */
void forget_float_exceptions(void);

#endif
