/* Linking objects into a program or a library. */
#include <stdlib.h>
#include <unistd.h>

#include "steps.h"

static const char WRAPPED_BY_CHECKS[] =
    "-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset,--wrap=memcmp,--wrap=fread,--wrap=fwrite,"
    "--wrap=sincos,--wrap=sincosf,--wrap=modf,--wrap=modff,--wrap=frexp,--wrap=frexpf,"
    "--wrap=remquo,--wrap=remquof,--wrap=exp,--wrap=expf,--wrap=exp2,--wrap=exp2f,--wrap=log,"
    "--wrap=logf,--wrap=log2,--wrap=log2f,--wrap=sqrt,--wrap=sqrtf,--wrap=sem_post,--wrap=sem_wait,"
    "--wrap=malloc";
static const char ALWAYS_WRAPPED[] = "-Wl,--wrap=__assert_fail,--wrap=_Znwm,--wrap=_Znam,"
                                     "--wrap=_ZdlPv,--wrap=_ZdlPvm,--wrap=_ZdaPv,--wrap=_ZdaPvm";

// A program contains the runtime, and a shared library depends on it by name. The program has that
// name as its soname, so a process has one runtime in whatever order they are loaded.
static void add_runtime(List *link) {
    const char *mode = flags.is_fast ? "fast" : "checks";
    const char *name = format("libcusim-%s.so", mode);
    if (flags.product == SHARED_LIBRARY) {
        const char *announcement = temporary_path(".o");
        List compile = host_compiler(C);
        ADD(&compile, "-w", "-xc", "-c", format("%s/include/cusim/library.h", library),
            format("-DCUSIM_HAS_CHECKS=%d", !flags.is_fast), "-o", announcement);
        if (run(&compile) != 0) exit(EXIT_FAILURE);
        ADD(link, "-shared", announcement, format("%s/%s", library, name), "-Xlinker", "-rpath",
            "-Xlinker", library);
        return;
    }
    ADD(link, format("-Wl,-soname,%s", name));
    if (flags.product == SHARED_RUNTIME)
        ADD(link, "-shared", "-Wl,-Bsymbolic-functions"); // it must use its own malloc
    else
        ADD(link, "-rdynamic", format("%s/%s.o", library, mode));
}

static List link_command(const List *objects, const char *output) {
    List link = host_compiler(CXX);
    add_items(&link, objects->items);
    add_runtime(&link);
    ADD(&link, ALWAYS_WRAPPED, "-ldl", "-o", output);
    if (!flags.is_fast) ADD(&link, WRAPPED_BY_CHECKS, "-T", format("%s/copiers.ld", library));
    add_items(&link, flags.link.items);
    return link;
}

static List archive_command(const List *objects, const char *output) {
    List command = {0};
    unlink(output); // ar would add to it
    ADD(&command, "ar", "qcs", output);
    add_items(&command, objects->items);
    return command;
}

// Kernels are ordinary code here, which leaves nothing for -dlink to link.
static List empty_object_command(const char *output) {
    List command = host_compiler(C);
    ADD(&command, "-w", "-xc", "-c", "/dev/null", "-o", output);
    return command;
}

List product_command(const List *objects, const char *output) {
    if (flags.product == STATIC_LIBRARY) return archive_command(objects, output);
    if (flags.product == DEVICE_LINK) return empty_object_command(output);
    return link_command(objects, output);
}
