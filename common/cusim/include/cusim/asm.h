/*
 * What an asm statement becomes. Its operands go through an array of registers, on which the
 * runtime's interpreter works. For `asm("add.s32 %0, %1, 1;" : "=r"(y) : "r"(x))` that is
 *
 *     static CusimAsm statement = {"add.s32 %0, %1, 1;", "rr", 1};
 *     cusim::run_asm<REGISTERS>(&statement, CALLER, (cusim::Output32)&(y),
 * (uint64_t)(uint32_t)(x));
 */
#ifndef CUSIM_ASM_H
#define CUSIM_ASM_H

#include "abi.h"
#include "keywords.h"

typedef struct {
    const char *text;
    const char *kinds; /**< Each operand's constraint, in upper case for "+". */
    unsigned output_count;
    const struct PtxProgram *program; /**< Set when it first runs. */
} CusimAsm;

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/**
 * `registers` start with the operands' values. If the statement is all that its function does,
 * findings name that function's `caller`, which is otherwise NULL. Only the checks have
 * `variables`: an address for each operand, and then the statement's own site.
 */
void cusim_asm(CusimAsm *statement, uint64_t *registers, CusimSite caller, void *const *variables);

#pragma GCC visibility pop
#ifdef __cplusplus
}

// clang-format off
namespace cusim {

#ifdef __CUSIM_CHECKS__
#define CUSIM_OPERAND CUSIM_UNCHECKED inline
#else
#define CUSIM_OPERAND CUSIM_INLINE
#endif

// An output may have any type of the right size.
#define CUSIM_OUTPUT(bits) \
    struct __attribute__((may_alias)) Variable##bits { uint##bits##_t value; }; \
    typedef Variable##bits *Output##bits; \
    CUSIM_OPERAND uint64_t value_of(Output##bits output) { return output->value; } \
    CUSIM_OPERAND int put_back(Output##bits output, const uint64_t *from) { return output->value = (uint##bits##_t)*from, 0; }
// An "=" operand is read too, so that it keeps its value if a predicate skips the instruction.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
CUSIM_OUTPUT(16) CUSIM_OUTPUT(32) CUSIM_OUTPUT(64)
#pragma GCC diagnostic pop
CUSIM_OPERAND uint64_t value_of(uint64_t input) { return input; }
CUSIM_OPERAND int put_back(uint64_t, const uint64_t *) { return 0; }
template <class Bits, class Float> CUSIM_OPERAND uint64_t bits_of(Float input) { return __builtin_bit_cast(Bits, input); }

template <unsigned Registers, class... Operand>
CUSIM_OPERAND void run_asm(CusimAsm *statement, CusimSite caller, Operand... operands) {
    uint64_t registers[Registers], *next = registers;
    int loaded[] = {0, (*next++ = value_of(operands), 0)...};
#ifdef __CUSIM_CHECKS__
    void *variables[] = {(void *)operands..., __builtin_return_address(0)};
    cusim_asm(statement, registers, caller, variables);
#else
    cusim_asm(statement, registers, caller, nullptr);
#endif
    next = registers;
    int stored[] = {0, put_back(operands, next++)...};
    (void)loaded, (void)stored;
}

} // namespace cusim
// clang-format on
#endif

#endif
