/*
 * Most x86 processors have protection keys, by which a thread opens or closes any amount of memory
 * in one instruction. The workers start while it is open, and so keep it open.
 *
 * Without keys it takes two system calls per allocation and launch. So only the first allocations
 * are protected then. In a program with many launches, that is done only after some of them.
 */
#include "protect.h"

#include <sys/mman.h>

#include "tool_events.h"

enum {
    MAX_PROTECTED = 32,
    PRICE = 16,               // the credit to protect one allocation; a launch or copy earns 1
    MAX_CREDIT = 2048 * PRICE // what a program starts with
};

static int key = -1;
static const Allocation *protected[MAX_PROTECTED];
static size_t protected_count, credit = MAX_CREDIT;
static bool is_closed = true;

// Before the program starts a thread, which would not inherit the key.
__attribute__((constructor(101))) static void ask_for_key(void) {
    if (!checks_are_on) key = pkey_alloc(0, PKEY_DISABLE_ACCESS);
}

static void protect(const Allocation *allocation) {
    mprotect(allocation->start, mapped_bytes(allocation->bytes),
             is_closed ? PROT_NONE : PROT_READ | PROT_WRITE);
}

static void set_closed(bool closed) {
    is_closed = closed;
    for (size_t i = 0; i < protected_count; i++)
        protect(protected[i]);
}

void protect_from_host(const Allocation *allocation) {
    if (checks_are_on || allocation->is_packed) return;
    if (key >= 0) {
        pkey_mprotect(allocation->start, mapped_bytes(allocation->bytes), PROT_READ | PROT_WRITE,
                      key);
    } else if (protected_count < MAX_PROTECTED) {
        protected[protected_count++] = allocation;
        protect(allocation);
    }
}

void stop_protecting(const Allocation *allocation) {
    for (size_t i = 0; i < protected_count; i++)
        if (protected[i] == allocation) protected[i] = protected[--protected_count];
}

void open_device_memory(void) {
    if (key >= 0)
        pkey_set(key, 0);
    else if (is_closed)
        set_closed(false);
}

void close_device_memory(void) {
    if (key >= 0) {
        pkey_set(key, PKEY_DISABLE_ACCESS);
        return;
    }
    credit += credit < MAX_CREDIT;
    if (credit < protected_count * PRICE) return;
    credit -= protected_count * PRICE;
    set_closed(true);
}
