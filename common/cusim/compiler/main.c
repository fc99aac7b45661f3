/*
 * cusimcc, the simulator's stand-in for nvcc. For each .cu file it runs the preprocessor, the
 * rewriter and the C++ compiler, and then links with the simulator.
 */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sysexits.h>
#include <unistd.h>

#include "elision.h"
#include "host.h"
#include "link.h"
#include "process.h"
#include "program.h"
#include "rewrite.h"
#include "unsupported.h"

// Unoptimised, since optimising moves and removes the very accesses that are wrong.
static const char *const CHECK_FLAGS[] = {
    "-O0", "-fno-builtin",        "-fno-stack-protector",    "-fsanitize=thread",
    "-g",  "-ffunction-sections", "-fno-omit-frame-pointer", NULL};

#ifdef __clang__
enum { IS_CLANG = true };
static const char *const COMPILERS_CHECK_FLAGS[] = {"-fsanitize=array-bounds,alignment",  "-mllvm",
                                                    "-tsan-instrument-read-before-write", "-mllvm",
                                                    "-tsan-distinguish-volatile",         NULL};
static const char *const COMPILERS_FAST_FLAGS[] = {NULL};
static const char *const VOLATILE_HOOK_FLAGS[] = {
    "-mllvm", "-tsan-distinguish-volatile",         "-mllvm", "-tsan-instrument-func-entry-exit=0",
    "-mllvm", "-tsan-instrument-read-before-write", NULL};
#else
enum { IS_CLANG = false };
static const char *const COMPILERS_CHECK_FLAGS[] = {
    "-fsanitize=bounds", "--param=tsan-distinguish-volatile=1", "-Wno-tsan", NULL};
// Without it, an unrolled loop of gcc 15 copies a float4 in halves, and a misaligned one passes.
static const char *const COMPILERS_FAST_FLAGS[] = {"-fweb", NULL};
static const char *const VOLATILE_HOOK_FLAGS[] = {"--param=tsan-distinguish-volatile=1",
                                                  "--param=tsan-instrument-func-entry-exit=0",
                                                  "-Wno-tsan", NULL};
#endif

static const char *const USUAL_OUTPUTS[] = {[PROGRAM] = "a.out",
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

// The simulator's headers need C++14, which takes any older program too.
static const char *standard_flag(void) {
    const char *year = flags.standard ? strrchr(flags.standard, '+') : NULL;
    if (flags.standard && !year) die("-std=%s is no C++ standard, such as c++17", flags.standard);
    bool is_old = year && strstr("+98 +03 +11", year);
    return formatted("-std=gnu+%s", is_old ? "+14" : year ? year : "+17");
}

static void add_preprocessor_flags(List *command, Language language) {
    if (language != C) add_item(command, standard_flag());
    ADD(command, "-isystem", formatted("%s/include", library), "-D__CUSIM__", "-D__CUSIMCC__",
        "-U_FORTIFY_SOURCE");
    if (!flags.is_fast) add_item(command, "-D__CUSIM_CHECKS__");
    if (language == CUDA)
        ADD(command, "-x", "c++", "-D__CUDACC__", "-D__NVCC__", "-include", "cuda_runtime.h");
    add_items(command, flags.preprocess.items);
    add_item(command, "-O2"); // headers and programs test __OPTIMIZE__
    add_items(command, flags.compile.items);
    if (!flags.is_fast) add_item(command, "-O0");
}

static void add_dependency_flags(List *command) {
    add_items(command, flags.dependencies.items);
    if (flags.dependencies.count && flags.output) ADD(command, "-MQ", flags.output);
}

static void add_code_flags(List *command) {
    char folder[PATH_MAX];
    ADD(command, "-O2", "-gdwarf-4", "-g1", "-Wno-unknown-pragmas");
    if (getcwd(folder, sizeof folder) && strcmp(folder, "/") != 0)
        add_item(command, formatted("-fdebug-prefix-map=%s=.", folder));
    add_items(command, flags.compile.items);
    if (!flags.is_fast) add_items(command, CHECK_FLAGS);
    add_items(command, flags.is_fast ? COMPILERS_FAST_FLAGS : COMPILERS_CHECK_FLAGS);
}

// Asks the preprocessor for the headers that the file needs, found or not.
static void name_unsupported_header(const char *path) {
    const char *listing = temporary_path(".d");
    List command = host_compiler(CUDA);
    add_preprocessor_flags(&command, CUDA);
    ADD(&command, "-w", "-M", "-MG", path, "-MF", listing);
    if (access(path, R_OK) != 0 || run(&command) != 0) return;
    char *rest = read_whole_file(listing).bytes;
    for (const char *name; (name = strsep(&rest, " \n"));)
        if (!ends_with(name, ":") && (access(name, F_OK) != 0 || starts_with(name, "/usr/")))
            refuse_header(name);
}

static Source preprocess(const char *path, bool for_device) {
    const char *output = temporary_path(".ii");
    List command = host_compiler(CUDA);
    add_preprocessor_flags(&command, CUDA);
    if (for_device)
        ADD(&command, "-D__CUDA_ARCH__=800", "-w");
    else
        add_dependency_flags(&command);
    ADD(&command, "-E", path, "-o", output);
    if (run(&command) != 0) {
        name_unsupported_header(path);
        exit(EXIT_FAILURE);
    }
    Text text = read_whole_file(output);
    if (text.bytes) refuse_toolkit_headers(text.bytes);
    return tokenize(text.bytes, text.length);
}

// Whether any file that the user wrote has __CUDA_ARCH__ in it.
static bool mentions_architecture(const Source *source) {
    bool found = false;
    Text seen = {0};
    for (size_t at = 0; at < source->count && !found; at++) {
        const Token *token = &source->tokens[at];
        if (token->in_system_header || (at > 0 && token->file == token[-1].file)) continue;
        char *path = formatted("%.*s", token->file_length, token->file);
        char *entry = formatted("\n%s\n", path);
        if (!seen.bytes || !strstr(seen.bytes, entry)) {
            add_text(&seen, "%s", entry);
            Text text = read_whole_file(path); // a name with escapes cannot be read: assume it does
            found = text.bytes ? memmem(text.bytes, text.length, "__CUDA_ARCH__", 13) != NULL
                               : strchr(path, '\\') != NULL;
            free(text.bytes);
        }
        free(path);
        free(entry);
    }
    free(seen.bytes);
    return found;
}

// Makes struct arguments and results visible to the hooks. With clang they already are.
static void add_copy_flag(List *command, const Source *source, const char *rewritten) {
    if (flags.is_fast || IS_CLANG) return;
    List reader = host_compiler(CUDA);
    ADD(&reader, standard_flag(), rewritten);
    if (!relies_on_elision(source, &reader, strstr(standard_flag(), "14")))
        add_item(command, "-fno-elide-constructors");
    free((void *)reader.items);
}

// nvcc lets a kernel read an array as another type. The flag for that slows the loop over threads,
// and the usual vectors do without it: they may alias anything.
static bool casts_pointers_on_device(const Source *source) {
    for (size_t at = 0; at < source->count; at++)
        if (source->tokens[at].in_device_code && is(source, at, "* &") &&
            is(source, at + 1, ") >") && !is(source, at - 1, "float2 float4 int2 int4 uint2 uint4"))
            return true;
    return false;
}

static pid_t start_compiling(const Source *source, const char *rewritten, const char *assembly,
                             bool is_for_reading) {
    List command = host_compiler(CUDA);
    add_code_flags(&command);
    add_copy_flag(&command, source, rewritten);
    ADD(&command, "-Wno-register", "-Wno-narrowing"); // nvcc lets both pass in device code
    add_item(&command, "-fno-trapping-math"); // so that `1.0f / 0.0f` is a constant, as for nvcc
    if (casts_pointers_on_device(source)) add_item(&command, "-fno-strict-aliasing");
    ADD(&command, "-Wno-dangling-else", "-Wno-misleading-indentation"); // for mark_scheduling()
    if (source->is_lockstep && flags.is_fast) {
        ADD(&command, "-O0", "-fno-omit-frame-pointer", "-fsanitize=thread");
        add_items(&command, VOLATILE_HOOK_FLAGS);
    }
    if (is_for_reading) ADD(&command, "-O0", "-fno-builtin", "-w");
    ADD(&command, standard_flag(), "-fno-lto", "-S", rewritten, "-o", assembly);
    return start(&command, is_for_reading);
}

// Refuses what nvcc refuses, and returns the table of the kernels in `final`.
static Text examine(const Source *source, const Source *device, const char *plain,
                    const char *final) {
    static Program program;
    program = (Program){source,
                        find_declarations(source, device),
                        read_assembly(plain),
                        flags.relaxed_constexpr,
                        flags.relocatable,
                        NULL,
                        0};
    find_spaces(&program);
    check_crossings(&program);
    check_resources(&program);
    stop_if_refused(&program);
    Assembly assembly = final == plain ? program.assembly : read_assembly(final);
    return kernel_table(&program, &assembly);
}

static void assemble(const char *path, Text more, const char *object) {
    Text text = read_whole_file(path);
    add_bytes(&text, more.bytes, more.length);
    write_whole_file(path, text);
    free(text.bytes);
    List command = host_compiler(CUDA);
    ADD(&command, "-w", "-gdwarf-4", "-c", path, "-o", object);
    if (run(&command) != 0) exit(EXIT_FAILURE);
}

static void compile_cuda(const char *path, const char *object) {
    Source source = preprocess(path, false), device = {0};
    if (mentions_architecture(&source)) {
        device = preprocess(path, true);
        merge_device_bodies(&source, &device);
        Text merged = edited_text(&source);
        free_source(&source);
        source = tokenize(merged.bytes, merged.length);
    }
    rewrite(&source, (RewriteOptions){!flags.is_fast, flags.relocatable});
    if (source.error) {
        fputs(source.error, stderr);
        exit(strstr(source.error, ": error: unsupported: ") ? EX_UNAVAILABLE : EXIT_FAILURE);
    }
    prune_special_functions(&source);
    const char *rewritten = temporary_path(".ii");
    write_whole_file(rewritten, edited_text(&source));

    // Optimising hides the calls, so fast mode compiles a plain copy too, at the same time.
    const char *final = temporary_path(".s"), *plain = flags.is_fast ? temporary_path(".s") : final;
    pid_t second = flags.is_fast ? start_compiling(&source, rewritten, plain, true) : 0;
    int status = finish(start_compiling(&source, rewritten, final, false));
    if (second) finish(second);
    if (status != 0) {
        name_unsupported_feature(&source);
        exit(EXIT_FAILURE);
    }
    assemble(final, examine(&source, &device, plain, final), object);
    free_source(&source);
    free_source(&device);
}

static void compile_host_code(const char *path, Language language, const char *object) {
    List command = host_compiler(language);
    add_preprocessor_flags(&command, language);
    add_dependency_flags(&command);
    add_code_flags(&command);
    ADD(&command, "-c", path, "-o", object);
    if (run(&command) != 0) exit(EXIT_FAILURE);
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
    return formatted("%s/%.*s.o", flags.object_folder ? flags.object_folder : ".",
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

    const char *program = flags.output ? flags.output : USUAL_OUTPUTS[flags.product];
    List link = product_command(&objects, program);
    if (run(&link) != 0) return EXIT_FAILURE;
    if (!flags.then_run) return EXIT_SUCCESS;
    add_item(&link, formatted("%s%s", strchr(program, '/') ? "" : "./", program));
    return run(&link);
}
