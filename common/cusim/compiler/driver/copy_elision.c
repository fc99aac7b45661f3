/* Finds code that works only because the compiler leaves out a copy of an object. */
#include <stdint.h>
#include <string.h>

#include "base/file.h"
#include "steps.h"

// destructor = "~" NAME "(" "void"? ")"
static bool has_destructor(const Source *source) {
    for (size_t at = 0; at < source->count; at++)
        if (!source->tokens[at].in_system_header && is(source, at, "~") &&
            is(source, at + 2, "(") && is(source, at + 3, ") void"))
            return true;
    return false;
}

// Such code copies an object that has a destructor, but no copy constructor of its own.
bool relies_on_copy_elision(const Source *source, const char *rewritten) {
    if (!has_destructor(source)) return false;
    const char *log = temporary_path(".log");
    List compiler = host_compiler(CUDA), command = {0};
    ADD(&command, "sh", "-c", "exec \"$@\" 2>\"$0\"", log);
    for (size_t i = 0; i < compiler.count; i++)
        if (strcmp(compiler.items[i], "-w") != 0) add_item(&command, compiler.items[i]);
    ADD(&command, standard_flag(), rewritten, "-fsyntax-only", "-fno-elide-constructors",
        "-Wdeprecated-copy-dtor");
    run(&command);

    const char *warnings = read_file(log, SIZE_MAX).bytes;
    if (!warnings || !strstr(warnings, "deprecated-copy-dtor")) return false;
    if (strstr(standard_flag(), "14")) return true;
    // Since C++17, only the copy in a return statement is optional.
    for (size_t at = 0; at < source->count; at++) {
        const Token *token = &source->tokens[at];
        if (is(source, at, "return") && !token->in_system_header &&
            strstr(warnings, format("%s:%d:", token->file, token->line)))
            return true;
    }
    return false;
}
