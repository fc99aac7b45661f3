// Ordinary C++ kernels that check their own results. They must pass with nvcc, and with cusimcc.
#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <glob.h>

#include <stdio.h>

#include "support.h"

TestSuite(programs, .timeout = 300);

typedef struct {
    char path[128], variant[8];
} Build;

ParameterizedTestParameters(programs, pass_their_own_checks) {
    static const char *const variants[] = {"check", "sim", "gpu"};
    static Build builds[150];
    glob_t found = {0};
    glob("tests/cusim/programs/*.cu", 0, NULL, &found);
    size_t count = 0;
    for (; count < 3 * found.gl_pathc && count < sizeof builds / sizeof *builds; count++) {
        snprintf(builds[count].path, sizeof builds->path, "%s", found.gl_pathv[count / 3]);
        snprintf(builds[count].variant, sizeof builds->variant, "%s", variants[count % 3]);
    }
    globfree(&found);
    return cr_make_param_array(Build, builds, count);
}

// Without a GPU, `make nvcc-all` still shows that nvcc accepts them.
ParameterizedTest(Build *build, programs, pass_their_own_checks) {
    if (strcmp(build->variant, "gpu") == 0 && !on_gpu()) cr_skip_test("there is no GPU");
    const char *program = scratch_path("program");
    assert_status(compile_cuda(build->variant, build->path, program, "-w --extended-lambda"), 0);
    CommandResult result = run_command("%s", shell_quote(program));
    assert_status(result, 0);
    assert_contains(result.out, " passed, 0 failed");
    assert_lacks(result.out, " 0 passed");
}

Test(programs, an_overflow_that_cannot_be_given_a_gpus_result_stops_both_modes) {
    write_file(scratch_path("x.cu"), "struct Bits { unsigned low : 4; };\n"
                                     "__global__ void k(Bits bits, int count) {\n"
                                     "    bits.low <<= count;\n"
                                     "    printf(\"%u\\n\", bits.low);\n"
                                     "}\n"
                                     "int main() { k<<<1, 1>>>({1}, 32); }\n");
    for (int is_fast = 0; is_fast < 2; is_fast++) {
        const char *program = scratch_path("program");
        assert_status(compile_cuda(is_fast ? "sim" : "check", scratch_path("x.cu"), program, ""),
                      0);
        CommandResult result = run_command("%s", shell_quote(program));
        assert_status(result, 66);
        assert_contains(result.err, "x.cu:3: error: integer-overflow");
    }
}
