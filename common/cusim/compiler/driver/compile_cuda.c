/* Compiling one CUDA file: rewrite it as C++, compile that to assembly, check it, and assemble. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sysexits.h>

#include "base/file.h"
#include "diagnose/program.h"
#include "diagnose/unsupported.h"
#include "rewrite/rewrite.h"
#include "steps.h"

// With these, fast mode gets a call before each volatile access, and no other hook does anything.
static const char *const GCC_LOCKSTEP_FLAGS[] = {"--param=tsan-distinguish-volatile=1",
                                                 "--param=tsan-instrument-func-entry-exit=0",
                                                 "-Wno-tsan", NULL};
static const char *const CLANG_LOCKSTEP_FLAGS[] = {
    "-mllvm", "-tsan-distinguish-volatile",         "-mllvm", "-tsan-instrument-func-entry-exit=0",
    "-mllvm", "-tsan-instrument-read-before-write", NULL};

/** `plain` is not optimized, so it shows every call. With checks it is the same file as `final`. */
typedef struct {
    const char *final, *plain;
} AssemblyFiles;

// nvcc lets a kernel read an array as another type. The flag for that slows the loop over threads,
// and the usual vectors do not need it, because they may alias anything.
static bool casts_pointers_on_device(const Source *source) {
    for (size_t at = 0; at < source->count; at++)
        if (source->tokens[at].in_device_code && is(source, at, "* &") &&
            is(source, at + 1, ") >") && !is(source, at - 1, "float2 float4 int2 int4 uint2 uint4"))
            return true;
    return false;
}

static List compile_command(const Source *source, const char *rewritten) {
    List command = host_compiler(CUDA);
    add_code_flags(&command);
    // This makes struct arguments and results visible to the hooks. With clang they already are.
    if (!flags.is_fast && !IS_CLANG && !relies_on_copy_elision(source, rewritten))
        add_item(&command, "-fno-elide-constructors");
    ADD(&command, "-Wno-register", "-Wno-narrowing"); // nvcc allows both in device code
    add_item(&command, "-Wno-psabi"); // a note about any parameter as aligned as a CUtensorMap
    add_item(&command, "-fno-trapping-math"); // so that `1.0f / 0.0f` is a constant, as for nvcc
    if (casts_pointers_on_device(source)) add_item(&command, "-fno-strict-aliasing");
    ADD(&command, "-Wno-dangling-else", "-Wno-misleading-indentation"); // for mark_scheduling()
    if (source->is_lockstep && flags.is_fast) {
        ADD(&command, "-O0", "-fno-omit-frame-pointer", "-fsanitize=thread");
        add_items(&command, IS_CLANG ? CLANG_LOCKSTEP_FLAGS : GCC_LOCKSTEP_FLAGS);
    }
    add_item(&command, "-fsanitize=float-cast-overflow,shift-exponent");
    if (!flags.is_fast) add_item(&command, "-fsanitize=signed-integer-overflow");
    ADD(&command, standard_flag(), "-fno-lto", "-S", rewritten);
    return command;
}

// Returns false on failure. Fast mode compiles both files at the same time.
static bool compile(const Source *source, AssemblyFiles files, bool is_silent) {
    const char *rewritten = write_temporary(".ii", edited_text(source));
    List final = compile_command(source, rewritten), plain = {0};
    pid_t second = 0;
    if (files.plain != files.final) {
        add_items(&plain, final.items);
        ADD(&plain, "-O0", "-fno-builtin", "-w", "-o", files.plain);
        second = start(&plain, true);
    }
    ADD(&final, "-o", files.final);
    int status = finish(start(&final, is_silent));
    if (second) finish(second);
    return status == 0;
}

// Finds the lines of device code on which a conversion or a shift can go out of range.
static size_t find_overflow_lines(const Program *program, Location **lines) {
    size_t count = 0;
    for (const Symbol *function = program->assembly.first; function; function = function->next) {
        if (function->space == HOST || function->location.in_simulator) continue;
        for (const Use *use = function->uses; use < function->uses + function->use_count; use++)
            if (!use->location.in_simulator &&
                is_one_of(use->target->mangled,
                          "__ubsan_handle_float_cast_overflow __ubsan_handle_shift_out_of_bounds"))
                APPEND(*lines, count, use->location);
    }
    return count;
}

// Compiles again, with a GPU's results on those lines. If that fails, the first assembly is kept,
// and the program stops with an error should such an operation go out of range.
static const char *with_gpu_overflows(Source *source, const Program *program, const char *first) {
    Location *lines = NULL;
    size_t count = find_overflow_lines(program, &lines);
    if (count == 0) return first;
    rewrite_overflows(source, &program->declarations, lines, count);
    const char *second = temporary_path(".s");
    return compile(source, (AssemblyFiles){second, second}, true) ? second : first;
}

static void assemble(const char *path, Text kernels, const char *object) {
    Text text = read_file(path, SIZE_MAX);
    append_bytes(&text, kernels.bytes, kernels.length);
    List command = host_compiler(CUDA);
    ADD(&command, "-w", "-gdwarf-4", "-c", write_temporary(".s", text), "-o", object);
    if (run(&command) != 0) exit(EXIT_FAILURE);
}

void compile_cuda(const char *path, const char *object) {
    Source source = preprocess_cuda(path);
    rewrite(&source, (RewriteOptions){!flags.is_fast, flags.relocatable,
                                      flags.capability ? flags.capability : DEFAULT_CAPABILITY,
                                      flags.is_specific});
    if (source.error) {
        fputs(source.error, stderr);
        exit(source.lacks_feature ? EX_UNAVAILABLE : EXIT_FAILURE);
    }
    remove_special_functions(&source);
    AssemblyFiles files = {temporary_path(".s"), NULL};
    files.plain = flags.is_fast ? temporary_path(".s") : files.final;
    if (!compile(&source, files, false)) {
        name_unsupported_feature(&source);
        exit(EXIT_FAILURE);
    }
    Program program = {&source, find_declarations(&source), read_assembly(files.plain),
                       .is_relaxed = flags.relaxed_constexpr, .is_relocatable = flags.relocatable};
    find_execution_spaces(&program);
    check_cross_space_calls(&program);
    check_resources(&program);
    exit_on_errors(&program);

    const char *final = with_gpu_overflows(&source, &program, files.final);
    Assembly symbols = final == files.plain ? program.assembly : read_assembly(final);
    assemble(final, kernel_table(&program, &symbols), object);
}
