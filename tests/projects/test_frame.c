// What all projects share, tried on project 09: options, sizes, saving and the two tables.
#include "ladders.h"

TestSuite(project09_frame, .timeout = 600);

static CommandResult run(const char *before, const char *variant, const char *arguments) {
    return run_command("export OMP_WAIT_POLICY=passive; %s %s %s", before,
                       program_path(variant, "project09"), arguments);
}

static void assert_refused(const char *arguments, int status, const char *reason) {
    CommandResult result = run("", test_backend(), arguments);
    assert_status(result, status);
    assert_contains(result.err, reason);
    assert_lacks(result.out, "size =");
}

Test(project09_frame, lists_its_versions_and_options) {
    cr_assert_str_eq(run("", test_backend(), "--list").out, "naive\ntiled\npadded\ntuned\n");
    CommandResult help = run("", test_backend(), "nonsense --help");
    assert_status(help, 0);
    assert_contains(help.out, "ROWSxCOLS");
    assert_contains(help.out, "--version NAME");
}

Test(project09_frame, reads_a_shape_as_the_steps_read_a_size) {
    static const char *const sizes[][2] = {
        {"37", "37x37"}, {"1Kx3", "1024x3"}, {"2X1.5k", "2x1536"}, {"1e2x1,000", "100x1000"}};
    for (size_t k = 0; k < sizeof sizes / sizeof *sizes; k++)
        assert_contains(run("", test_backend(), format_text("--version=naive %s", sizes[k][0])).out,
                        format_text("\nsize = %s\n", sizes[k][1]));
}

Test(project09_frame, refuses_bad_usage_with_the_cause) {
    static const char *const cases[][2] = {
        {"0x10", "cannot be zero"},
        {"-5", "cannot be negative"},
        {"4x-5", "cannot be negative"},
        {"4x", "must be a number"},
        {"x4", "must be a number"},
        {"''", "must be a number"},
        {"2x3x4", "two numbers joined by x"},
        {"'4*4'", "only K, M or G"},
        {"4x4MB", "drop the B"},
        {"4Gx4G", "overflow"},
        {"99999999999999999999x1", "overflow"},
        {"4 K", "no space"},
        {"4 5", "SIZE is one word"},
        {"--version fast", "the versions are naive, tiled, padded, tuned"},
        {"--version", "needs a value"},
        {"--list=1", "takes no value"},
        {"--seed x", "whole number"},
        {"--block 32", "unknown option"},
        {"4 --save Makefile", "Not a directory"},
        {"4 --save no/such/folder", "No such file"},
        {"4 --save ''", "No such file"},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        assert_refused(cases[k][0], 2, cases[k][1]);
}

Test(project09_frame, a_size_must_fit_and_the_default_steps_down) {
    assert_refused("512M", 1, "the size 536870912x536870912 needs");
    CommandResult asked = run("HOST_MEMORY=1M", "check", "300");
    assert_status(asked, 1);
    assert_contains(asked.err,
                    "needs 1.72 MiB of host memory, and 1.00 MiB is free.\n  128x128 fits");
    CommandResult by_default = run("CUSIM_MEMORY=64K", "check", "");
    assert_status(by_default, 0);
    assert_contains(by_default.out, "does not fit in memory here; using 64x64\nsize = 64x64\n");
}

Test(project09_frame, the_seed_chooses_the_inputs) {
    const float *inputs[3];
    for (int k = 0; k < 3; k++) {
        const char *folder = run_and_save(
            format_text("%s 3x5 --seed %d", program_path(test_backend(), "project09"), k / 2));
        inputs[k] = load_array(folder, "in", "<f4").data;
    }
    cr_assert(inputs[0][7] == inputs[1][7] && inputs[0][7] != inputs[2][7]);
}

Test(project09_frame, a_failed_save_keeps_the_old_files) {
    const char *folder = run_and_save(format_text("%s 3x5", program_path("check", "project09")));
    CommandResult result =
        run("ulimit -f 8;", "check", format_text("64 --save %s", shell_quote(folder)));
    assert_status(result, 1);
    assert_contains(result.err, "cannot save");
    assert_lacks(result.out, "PASS");
    cr_assert_eq(load_array(folder, "in", "<f4").count, 15);
    cr_assert_str_eq(run_command("ls -A %s", shell_quote(folder)).out, "in.npy\nout.npy\n");
}

// 100 x 200 floats are read and written: 160,000 bytes. The given card moves 800 GB/s.
Test(project09_frame, a_gpus_table_has_times_and_shares_of_the_peak) {
    CommandResult result = run("GIVEN_USEC='9 4'", "given", "100x200 --version padded");
    assert_status(result, 0);
    assert_contains(result.out, "peak bandwidth = 800 GB/s\n");
    assert_contains(result.out, "\npadded              0.4       400    50.0%\n");
}

Test(project09_frame, a_full_disk_at_the_last_file_keeps_the_first) {
    const char *folder = run_and_save(format_text("%s 3x5", program_path("check", "project09")));
    const char *fill_disk = format_text("ln -sf /dev/full %s/out.npy &&", shell_quote(folder));
    CommandResult result = run(fill_disk, "check", format_text("7 --save %s", shell_quote(folder)));
    assert_status(result, 1);
    assert_contains(result.err, "out.npy': No space left on device");
    cr_assert_eq(load_array(folder, "in", "<f4").count, 15);
    cr_assert_str_eq(run_command("ls -A %s", shell_quote(folder)).out, "in.npy\nout.npy\n");
}

static void assert_saved_halves(const char *name) {
    size_t bytes = 0;
    const char *file = read_bytes(scratch_path(format_text("saved/%s.npy", name)), &bytes);
    cr_assert_eq(bytes, 128 + 2 * 7 * 5 * 2);
    assert_contains(file + 10, "{'descr': '<f2', 'fortran_order': False, 'shape': (2, 7, 5), }");
}

Test(project09_frame, a_project_may_have_three_half_inputs_and_its_own_tolerance) {
    const char *program = scratch_path("program"), *folder = scratch_path("saved");
    assert_status(compile_cuda(test_backend(), "tests/projects/three_halves.cu", program, "-O0"),
                  0);
    const char *command = format_text("%s 2x7x5 --version", shell_quote(program));
    assert_status(run_command("%s right --save %s", command, shell_quote(folder)), 0);
    assert_saved_halves("q");
    assert_saved_halves("k");
    assert_saved_halves("v");
    assert_saved_halves("out");

    CommandResult wrong = run_command("%s wrong", command);
    assert_status(wrong, 1);
    assert_contains(wrong.out, "wrong elements = 1 of 70\nfirst wrong element = out[1][6][4]: ");
    CommandResult nothing = run_command("%s nothing", command);
    assert_contains(nothing.out, "wrong elements = 70 of 70\n");
    assert_contains(nothing.out, "(never written?)");
}
