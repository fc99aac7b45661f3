// The Makefile defines HOST_CC and HOST_CXX.
#include "host_compiler.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Optimization is off, because it moves and removes the very accesses that are wrong.
static const char *const CHECK_FLAGS[] = {"-O0",
                                          "-fno-builtin",
                                          "-fno-stack-protector",
                                          "-fsanitize=thread",
                                          "-g",
                                          "-fno-omit-frame-pointer",
                                          NULL};
static const char *const GCC_CHECK_FLAGS[] = {
    "-fsanitize=bounds", "--param=tsan-distinguish-volatile=1", "-Wno-tsan", NULL};
static const char *const CLANG_CHECK_FLAGS[] = {"-fsanitize=array-bounds,alignment",  "-mllvm",
                                                "-tsan-instrument-read-before-write", "-mllvm",
                                                "-tsan-distinguish-volatile",         NULL};

Flags flags;
char *library;

char *find_library(void) {
    char *self = realpath("/proc/self/exe", NULL);
    if (!self) die("cannot find out where cusimcc is: %s", strerror(errno));
    char *folder = format("%s/lib/cusim", dirname(dirname(self)));
    if (access(folder, R_OK) != 0) die("%s is missing. Run: make cusimcc", folder);
    return folder;
}

// The compiler's name may be several words, such as "ccache g++".
List host_compiler(Language language) {
    static List names[2];
    List *name = &names[language == C], command = {0};
    char *rest = name->count ? NULL : format("%s", language == C ? HOST_CC : HOST_CXX);
    for (const char *word; (word = strsep(&rest, " "));)
        if (*word) add_item(name, word);
    add_items(&command, name->items);
    add_items(&command, flags.every_step.items);
    add_item(&command, "-pthread");
    return command;
}

// The simulator's headers need C++14, which accepts any older program too.
const char *standard_flag(void) {
    const char *year = flags.standard ? strrchr(flags.standard, '+') : NULL;
    if (flags.standard && !year)
        die("-std=%s is not a C++ standard, such as c++17", flags.standard);
    bool is_old = year && strstr("+98 +03 +11", year);
    return format("-std=gnu+%s", is_old ? "+14" : year ? year : "+17");
}

void add_preprocessor_flags(List *command, Language language) {
    if (language != C) add_item(command, standard_flag());
    ADD(command, "-isystem", format("%s/include", library), "-D__CUSIM__", "-D__CUSIMCC__",
        "-U_FORTIFY_SOURCE");
    if (!flags.is_fast) add_item(command, "-D__CUSIM_CHECKS__");
    if (flags.capability) add_item(command, format("-D__CUSIM_CAPABILITY__=%d", flags.capability));
    if (language == CUDA)
        ADD(command, "-x", "c++", "-D__CUDACC__", "-D__NVCC__", "-include", "cuda_runtime.h");
    add_items(command, flags.preprocess.items);
    add_item(command, "-O2"); // headers and programs test __OPTIMIZE__
    add_items(command, flags.compile.items);
    if (!flags.is_fast) add_item(command, "-O0");
}

void add_dependency_flags(List *command) {
    add_items(command, flags.dependencies.items);
    if (flags.dependencies.count && flags.output) ADD(command, "-MQ", flags.output);
}

void add_code_flags(List *command) {
    char folder[PATH_MAX];
    ADD(command, "-O2", "-gdwarf-4", "-g1", "-Wno-unknown-pragmas");
    if (getcwd(folder, sizeof folder) && strcmp(folder, "/") != 0)
        add_item(command, format("-fdebug-prefix-map=%s=.", folder));
    add_items(command, flags.compile.items);
    if (!flags.is_fast) {
        add_items(command, CHECK_FLAGS);
        add_items(command, IS_CLANG ? CLANG_CHECK_FLAGS : GCC_CHECK_FLAGS);
    } else if (!IS_CLANG) {
        // Otherwise gcc 15 copies a float4 in halves in an unrolled loop, and a misaligned one
        // works.
        add_item(command, "-fweb");
    }
}
