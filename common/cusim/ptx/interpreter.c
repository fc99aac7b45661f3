/* Runs an asm statement for one thread. */
#include <string.h>

#include "core/allocations.h"
#include "core/architecture.h"
#include "core/context.h"
#include "core/support.h"
#include "core/tool_events.h"
#include "cusim/asm.h"
#include "instructions.h"

#define FUNCTION(name, ...) ptx_##name,
static void (*const FUNCTIONS[])(Ptx *ptx) = {PTX_INSTRUCTIONS(FUNCTION)};

void ptx_bra(Ptx *ptx) {
    ptx->next = ptx->instruction->target;
}

void ptx_trap(Ptx *ptx) {
    (void)ptx;
    cusim_trap();
}

void require_registers(const Ptx *ptx, size_t index, size_t count) {
    if (operand_of(ptx, index)->count == count) return;
    Report report = error_at(ptx->place.site, "unsupported",
                             "operand %zu of `%s` takes %zu registers, but is given %zu", index + 1,
                             ptx->instruction->name, count, operand_of(ptx, index)->count);
    stop_kernel(&report, "Usual cause: the registers of another shape. nvcc refuses this too.");
}

static uint64_t special_value(size_t special) {
    unsigned lane = thread_number() % WARP_SIZE;
#define RETURN_IF_CHOSEN(name, value)                                                              \
    if (special-- == 0) return (uint64_t)(value);
    PTX_SPECIAL_REGISTERS(RETURN_IF_CHOSEN)
    return 0;
}

// Several cores may parse it at once. All use the first result, since gather() compares addresses.
static const PtxProgram *program_of(CusimAsm *statement) {
    const PtxProgram *known = __atomic_load_n(&statement->program, __ATOMIC_ACQUIRE);
    if (known) return known;
    PtxProgram *program = allocate_zeroed(1, sizeof *program);
    *program = parse_ptx(statement->text, strlen(statement->kinds));
    __sync_bool_compare_and_swap(&statement->program, NULL, program);
    return __atomic_load_n(&statement->program, __ATOMIC_ACQUIRE);
}

// An output that is read may be an uninitialized variable, and any output may be in an array.
static void check_outputs(const CusimAsm *statement, Ptx *ptx) {
    for (size_t i = 0; i < statement->output_count; i++) {
        char kind = statement->kinds[i];
        size_t bytes = strchr("hH", kind) ? 2 : strchr("fFrR", kind) ? 4 : 8;
        if (kind < 'a' || in_arena(ptx->outputs[i]))
            check_lane_access(PTX_INSTRUCTION, ptx->outputs[i], bytes, kind >= 'a',
                              ptx->place.site);
    }
}

static void run_instructions(Ptx *ptx, const PtxProgram *program) {
    while (ptx->next < program->instruction_count) {
        const PtxInstruction *instruction = ptx->instruction = &program->instructions[ptx->next++];
        const Operand *guard = &instruction->guard;
        if (guard->count && (ptx->registers[*guard->registers] & 1) == guard->is_negated) continue;
        if (instruction->opcode < COUNT_OF(FUNCTIONS)) FUNCTIONS[instruction->opcode](ptx);
    }
}

void cusim_asm(CusimAsm *statement, uint64_t *registers, CusimSite caller, void *const *variables) {
    const PtxProgram *program = program_of(statement);
    CusimSite site = variables ? variables[program->operand_count] : __builtin_return_address(0);
    if (!in_kernel) stop_unsupported(site, "host code runs an asm statement of PTX");
    Ptx ptx = {
        NULL, registers, variables, statement->output_count, 0, {caller ? caller : site, site}};
    if (variables) check_outputs(statement, &ptx);
    for (size_t i = program->operand_count; i < program->register_count; i++)
        registers[i] = program->initial_values[i];
    for (size_t i = 0; i < program->special_count; i++)
        registers[program->specials[i].number] = special_value(program->specials[i].special);
    run_instructions(&ptx, program);
}
