// What a person sees who runs a checked program under gdb, or on a terminal.
#include "cusim.h"
#include "support.h"

TestSuite(debugging, .timeout = 300);

static const char *built(const char *source) {
    assert_status(compile_cuda("check", source, scratch_path("x"), "-w"), 0);
    return shell_quote(scratch_path("x"));
}

static const char *under_gdb(const char *name, const char *commands) {
    skip_without("gdb");
    const char *program = built(format_text("tests/checker/cases/%s.cu", name));
    const char *said = run_command("gdb -q -nx -batch %s %s 2>&1", commands, program).out;
    if (strstr(said, "ptrace: Operation not permitted")) cr_skip_test("gdb may not trace here");
    return said;
}

Test(debugging, a_finding_stops_in_the_kernel_and_going_on_ends_the_program) {
    const char *said =
        under_gdb("out-of-bounds/no-guard", "-ex run -ex 'bt 1' -ex 'print threadIdx.x' "
                                            "-ex 'print blockIdx' -ex 'print i' -ex continue");
    assert_contains(said, "error: out-of-bounds");
    assert_contains(said, " twice (v=");
    assert_contains(said, "v[i] *= 2;");
    assert_contains(said, "$1 = 232\n$2 = {x = 3, y = 0, z = 0}\n$3 = 1000\n");
    assert_contains(said, format_text("exited with code 0%o", CUSIM_EXIT_FINDING));
}

Test(debugging, a_breakpoint_can_pick_one_thread_of_one_block) {
    const char *said = under_gdb(
        "out-of-bounds/no-guard",
        "-ex 'break no-guard.cu:6 if threadIdx.x == 5 && blockIdx.x == 2' -ex run -ex 'print i'");
    assert_contains(said, "$1 = 517\n");
}

// These are known to be findings only after their thread has ended.
Test(debugging, a_read_of_unset_memory_stops_where_it_happens) {
    const char *said = under_gdb("uninitialized-read/elements-for-bytes", "-ex run -ex 'print i'");
    assert_contains(said, "error: uninitialized-read");
    assert_contains(said, "$1 = 256\n");
}

Test(debugging, two_stores_to_one_place_stop_at_the_second) {
    const char *said = under_gdb("data-race/two-threads-one-index",
                                 "-ex run -ex 'print i' -ex 'print blockIdx.x'");
    assert_contains(said, "error: data-race");
    assert_contains(said, "$1 = 1\n$2 = 1\n");
}

Test(debugging, a_missing_barrier_is_still_called_a_race) {
    const char *said = under_gdb("data-race/missing-barrier", "-ex run -ex 'print tile[0]'");
    assert_contains(said, "a missing __syncthreads()");
    assert_lacks(said, "uninitialized-read");
    assert_contains(said, "$1 = 0\n");
}

Test(debugging, a_long_launch_shows_progress_on_a_terminal) {
    skip_without("script");
    write_file(scratch_path("long.cu"), "__global__ void fill(int *v) { v[threadIdx.x] = 0; }\n"
                                        "int main() {\n"
                                        "    int *v;\n"
                                        "    cudaMalloc(&v, 4096);\n"
                                        "    fill<<<1 << 30, 1024>>>(v);\n"
                                        "}\n");
    // The launch would take hours. Once head has read enough, kill 0 ends the whole command.
    const char *program = shell_quote(built(scratch_path("long.cu")));
    const char *said = run_command("script -qc %s /dev/null | (head -c 120; kill 0)", program).out;
    assert_contains(said, "smaller size");
    assert_contains(said, "checking fill, block ");
}
