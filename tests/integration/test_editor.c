// clangd understands the course's files, and the tasks of VS Code check and debug them.
#include <jansson.h>
#include <stdlib.h>

#include "tools.h"

TestSuite(editor, .timeout = 1200);

static CommandResult clangd(const char *files) {
    skip_without("clangd");
    return run_command_within(
        1000,
        "for file in %s; do PATH=$(dirname \"$(command -v clangd)\") clangd --log=error "
        "--check=\"$file\" --check-lines=1 || { echo \"$file\"; failed=1; }; done; exit $failed",
        files);
}

// `make test-full-editor` tries every file.
Test(editor, clangd_finds_no_error_in_the_course) {
    assert_status(
        clangd(getenv("EVERY_FILE")
                   ? "$(find step0* docs/projects docs/examples docs/python -name '*.cu' -o -name "
                     "'*.cuh' -o -name '*.h')"
                   : "step08-*/main.cu docs/projects/16-*/5-*.cuh docs/projects/19-*/host/ladder.h "
                     "docs/projects/17-*/exercises/17-phases.cu"),
        0);
}

Test(editor, clangd_finds_a_real_mistake_in_homework) {
    assert_status(
        run_command(
            "cp -R --parents .clangd common/*.h common/compile_flags.txt common/cusim/include %s",
            shell_quote(scratch_dir())),
        0);
    const char *path = scratch_path("homework/x.cu");
    write_file(path, "#include \"common.h\"\n__global__ void k(int *a) { a[threadIdx.x] = 1; }\n"
                     "void f(int *a) { k<<<1, 1>>>(a); CUDA_CHECK_LAUNCH(); }\nint g() { return "
                     "threadIdx.w; }\n");
    CommandResult result = clangd(shell_quote(path));
    assert_contains(result.err, "no member named 'w'");
    cr_assert_eq(count_occurrences(result.err, "Line "), 1, "%s", result.err);
}

static json_t *task(size_t index) {
    return json_array_get(json_object_get(json_load_file(".vscode/tasks.json", 0, NULL), "tasks"),
                          index);
}

static char *command_of(size_t index, const char *file) {
    const char *command, *script, *action;
    cr_assert_eq(
        json_unpack(task(index), "{s:s,s:[ss]}", "command", &command, "args", &script, &action), 0);
    return format_text("WERROR=$TEST_WERROR %s %s %s %s 2>&1", command, script, action,
                       shell_quote(file));
}

// The place that a click on the first finding leads to, by the task's own pattern.
static char *first_place(const char *output) {
    const char *pattern;
    json_unpack(task(0), "{s:{s:{s:s}}}", "problemMatcher", "pattern", "regexp", &pattern);
    CommandResult result = run_command("python3 -c 'import re, sys; print(*re.search(sys.argv[1], "
                                       "sys.argv[2], re.M).group(1, 2, 4))' %s %s",
                                       shell_quote(pattern), shell_quote(output));
    return format_text("%s", result.out);
}

Test(editor, the_tasks_check_and_debug_the_open_file) {
    skip_without("python3");
    const char *path = scratch_path("my file.cu");
    write_file(path, "__global__ void k(int *a) {\n    a[threadIdx.x] = 1;\n}\n"
                     "int main() { int *a; cudaMalloc(&a, 4); k<<<1, 2>>>(a); }\n");
    cr_assert_str_eq(first_place(run_command("%s", command_of(0, path)).out),
                     format_text("%s 2 error\n", path));
    assert_contains(run_command("%s", command_of(0, "step03-grid-indexing/main.cu")).out,
                    "result = PASS");
    assert_contains(run_command("%s", command_of(0, "README.md")).out, "not a CUDA program");

    skip_without("gdb");
    assert_contains(
        run_command("printf 'continue\\nprint threadIdx.x\\n' | %s", command_of(1, path)).out,
        "$1 = 1");
}
