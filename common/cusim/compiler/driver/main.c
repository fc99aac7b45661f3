/*
 * cusimcc, the simulator's replacement for nvcc. It compiles each input, and then links the objects
 * with the simulator. compile_cuda.c has the steps for a CUDA file.
 */
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "lex/syntax.h"
#include "steps.h"

static const char *const DEFAULT_OUTPUTS[] = {[PROGRAM] = "a.out",
                                              [SHARED_LIBRARY] = "a.out",
                                              [STATIC_LIBRARY] = "a.a",
                                              [DEVICE_LINK] = "a_dlink.o"};

static Language language_of(const char *path) {
    if (ends_with(path, ".o") || ends_with(path, ".a") || ends_with(path, ".so") ||
        strstr(path, ".so."))
        return NOT_SOURCE;
    if (flags.all_are_cuda || ends_with(path, ".cu")) return CUDA;
    if (ends_with(path, ".c")) return C;
    if (ends_with(path, ".cpp") || ends_with(path, ".cc") || ends_with(path, ".cxx")) return CXX;
    die("%s: a source file's name ends in .cu, .cpp or .c", path);
}

// The host compiler's own errors about such code do not say what is wrong.
static void explain_device_code(const char *path) {
    Source source = tokenize(read_file(path, SIZE_MAX));
    for (size_t at = 0; at < source.count; at++)
        if (starts_launch(&source, at) || is(&source, at, "__global__ threadIdx blockIdx")) {
            fprintf(stderr,
                    "%s:%d: error: this is CUDA code, but only a file whose name ends in .cu is "
                    "compiled as CUDA.\n  Rename the file, or build it with -x cu. nvcc needs the "
                    "same.\n",
                    path, source.tokens[at].line);
            return;
        }
}

static void compile_host_code(const char *path, Language language, const char *object) {
    List command = host_compiler(language);
    add_preprocessor_flags(&command, language);
    add_dependency_flags(&command);
    add_code_flags(&command);
    ADD(&command, "-c", path, "-o", object);
    if (run(&command) == 0) return;
    explain_device_code(path);
    exit(EXIT_FAILURE);
}

static void list_dependencies(const char *path, Language language) {
    List command = host_compiler(language);
    add_preprocessor_flags(&command, language);
    add_items(&command, flags.dependencies.items);
    add_item(&command, path);
    if (flags.output) ADD(&command, "-o", flags.output);
    if (run(&command) != 0) exit(EXIT_FAILURE);
}

static const char *object_path(const char *source) {
    if (!flags.compile_only) return temporary_path(".o");
    if (flags.output) return flags.output;
    const char *slash = strrchr(source, '/'), *name = slash ? slash + 1 : source;
    const char *dot = strrchr(name, '.');
    return format("%s/%.*s.o", flags.object_folder ? flags.object_folder : ".",
                  (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

static void require_input(const char *path) {
    struct stat input, output;
    if (stat(path, &input) != 0) die("%s: %s", path, strerror(errno));
    if (flags.output && stat(flags.output, &output) == 0 && input.st_ino == output.st_ino &&
        input.st_dev == output.st_dev)
        die("-o %s would overwrite an input file", flags.output);
}

int main(int argc, char **argv) {
    flags = read_flags(argv + (argc > 0));
    show_commands = flags.is_verbose;
    library = find_library();
    for (size_t i = 0; i < flags.inputs.count; i++)
        require_input(flags.inputs.items[i]);

    List objects = {0};
    for (size_t i = 0; i < flags.inputs.count; i++) {
        const char *path = flags.inputs.items[i];
        Language language = language_of(path);
        if (flags.dependencies_only) {
            list_dependencies(path, language);
            continue;
        }
        const char *object = language == NOT_SOURCE ? path : object_path(path);
        if (language == CUDA) compile_cuda(path, object);
        if (language == C || language == CXX) compile_host_code(path, language, object);
        add_item(&objects, object);
    }
    if (flags.compile_only || flags.dependencies_only) return EXIT_SUCCESS;

    const char *program = flags.output ? flags.output : DEFAULT_OUTPUTS[flags.product];
    List link = product_command(&objects, program);
    if (run(&link) != 0) return EXIT_FAILURE;
    if (!flags.then_run) return EXIT_SUCCESS;
    add_item(&link, format("%s%s", strchr(program, '/') ? "" : "./", program));
    return run(&link);
}
