#include "support_project.h"

#include <stdlib.h>

#include "support_files.h"
#include "support_text.h"

static const char *setting(const char *name) {
    const char *value = getenv(name);
    if (!value) cr_assert_fail("%s is not set: run tests through make", name);
    return value;
}

const char *project_root(void) {
    return setting("TEST_ROOT");
}

const char *test_backend(void) {
    return setting("TEST_BACKEND");
}

bool on_gpu(void) {
    return strcmp(test_backend(), "gpu") == 0;
}

bool have_nvcc(void) {
    return *setting("TEST_NVCC") != '\0';
}

bool uses_clang(void) {
    return run_command("${CXX:-g++} --version | grep clang").status == 0;
}

void skip_without(const char *program) {
    if (run_command("command -v %s", shell_quote(program)).status != 0)
        cr_skip_test("%s is not installed", program);
}

char *program_path(const char *variant, const char *name) {
    char *path = format_text("build/%s/%s", variant, name);
    cr_assert(file_exists(format_text("%s/%s", project_root(), path)),
              "%s is not built: list it among the needs in suite.mk", path);
    return path;
}

CommandResult compile_cuda(const char *variant, const char *source, const char *program,
                           const char *flags) {
    const char *compiler = setting(format_text("TEST_COMPILE_%s", variant));
    return run_command("cd %s && %s %s -o %s %s", shell_quote(project_root()), compiler,
                       shell_quote(source), shell_quote(program), flags);
}

char *compile_changed_copy(const char *variant, const char *source, const char *old_part,
                           const char *new_part) {
    static int copies;
    char *folder = scratch_path(format_text("copy%d", ++copies));
    char *copy = format_text("%s/%s", folder, basename(source));
    char *program = format_text("%s/program", folder);
    write_file(copy, replace_once(read_file(source), old_part, new_part));

    // The copy still needs the headers beside the original, and a planted fault may well warn.
    char *flags = format_text("-I\"$(dirname %s)\" -w", shell_quote(source));
    assert_status(compile_cuda(variant, copy, program, flags), 0);
    return program;
}
