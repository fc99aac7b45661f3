// An ordinary CMake project builds for the simulator, from what `make install` leaves.
#include "cusim.h"
#include "tools.h"

static void install(void) {
    skip_without("cmake");
    assert_status(
        run_command("sh common/make/install.sh install %s", shell_quote(scratch_path("a prefix"))),
        0);
}

TestSuite(cmake, .init = install, .timeout = 300);

static void build(const char *source, const char *options) {
    assert_status(
        without_toolkit(format_text(
            "cmake -S %s -B out -DCMAKE_TOOLCHAIN_FILE=\"$PWD/a prefix/share/cusim/cusim.cmake\" %s"
            " && cmake --build out",
            source, options)),
        0);
}

Test(cmake, a_project_of_cuda_alone) {
    write_file(scratch_path("CMakeLists.txt"), "cmake_minimum_required(VERSION 3.18)\n"
                                               "project(x CUDA)\nadd_executable(x x.cu)\n");
    write_file(scratch_path("x.cu"),
               "#include <cuda/atomic>\n__global__ void k() { printf(\"hello\\n\"); }\n"
               "int main() { k<<<1, 2>>>(); return cudaDeviceSynchronize(); }\n");
    build(".", "-DCMAKE_CUDA_ARCHITECTURES=native");
    cr_assert_str_eq(without_toolkit("out/x").out, "hello\nhello\n");
}

Test(cmake, a_cxx_program_with_a_static_library_gets_the_checks) {
    build("\"$root/tests/integration/cmake\"", "-DKIND=STATIC -DCMAKE_BUILD_TYPE=Release");
    cr_assert_str_eq(without_toolkit("out/program").out, "last = 7\n");
    CommandResult result = without_toolkit("out/program too-many");
    assert_status(result, CUSIM_EXIT_FINDING);
    assert_contains(result.err, "kernels.cu:4: error: out-of-bounds");
}

Test(cmake, a_shared_library_in_fast_mode) {
    build("\"$root/tests/integration/cmake\"", "-DKIND=SHARED -DCUSIM_FAST=ON");
    cr_assert_str_eq(without_toolkit("out/program too-many").out, "last = 7\n");
}

Test(cmake, uninstalling_leaves_nothing) {
    assert_status(run_command("sh common/make/install.sh uninstall %s",
                              shell_quote(scratch_path("a prefix"))),
                  0);
    cr_assert_str_empty(without_toolkit("find 'a prefix' -mindepth 2").out);
}
