// Programs that were written for the released headers still build and run.
#include "support.h"

TestSuite(released, .timeout = 300);

static void assert_passes(const char *source, const char *flags, const char *arguments) {
    const char *program = scratch_path("program");
    assert_status(compile_cuda(test_backend(), source, program, format_text("-O0 %s", flags)), 0);
    CommandResult result = run_command("%s %s", shell_quote(program), arguments);
    assert_status(result, 0);
    assert_contains(result.out, "result = PASS");
}

Test(released, step_04_still_passes) {
    assert_passes("tests/common/released/step04.cu", "", "4099 --seed=3");
}

Test(released, the_image_lab_still_writes_its_pictures) {
    const char *stb = run_command("sh common/make/library.sh flags stb | tr -d '\\n'").out;
    assert_passes("tests/common/released/lab03-image.cu", stb,
                  format_text("--out %s", shell_quote(scratch_path("out"))));
    cr_assert(file_exists(scratch_path("out-grey.png")) &&
              file_exists(scratch_path("out-blur5.png")));
}

// Every starter includes common.h, so that header must leave everyday names to the student.
Test(released, homework_may_use_everyday_names) {
    write_file(scratch_path("mine.cu"),
               "#include \"common.h\"\n"
               "typedef struct { int x; } Array, Shape, Project, Problem, Version, Cost, Count,\n"
               "    Image, Writer, Bottleneck;\n"
               "enum { MAX_SIDES, MAX_INPUTS, MAX_FILES, ALLOCATE, FLOAT32 };\n"
               "int option, save, save_file, follow_links, is_option, require_output, is_close,\n"
               "    peak_gflop_per_s, has_one_memory, random_float, file_bytes, choose_size;\n"
               "int main() { puts(\"result = PASS\"); }\n");
    assert_passes(scratch_path("mine.cu"), "", "");
}
