// Project 12: every histogram is right, and the counts are what the chapter says.
#include "ladders.h"

TestSuite(project12, .timeout = 600);

static bool is_counted(const char *folder) {
    SavedArray in = load_array(folder, "in", "|u1"), out = load_array(folder, "out", "<u8");
    cr_assert_eq(out.count, 256);
    uint64_t totals[256] = {0};
    for (size_t i = 0; i < in.count; i++)
        totals[((const uint8_t *)in.data)[i]]++;
    return memcmp(totals, out.data, sizeof totals) == 0;
}

static const char *program(void) {
    return program_path(test_backend(), "project12");
}

Test(project12, every_version_is_right_at_every_size) {
    assert_versions_are_right("project12", "1 15 16 4099 131101", is_counted);
}

Test(project12, one_bin_can_pass_32_bits) {
    if (!on_gpu()) cr_skip_test("it needs 4 GiB on a GPU");
    CommandResult result = run_command("%s 4294967311 --equal --version columns", program());
    if (strstr(result.err, "does not fit")) cr_skip_test("this machine is too small");
    assert_status(result, 0);
}

Test(project12, a_file_is_counted_byte_for_byte) {
    static const char BYTES[] = "\xef\xbb\xbf"
                                "a\0a\r\na\xff\xff";
    write_bytes(scratch_path("a file"), BYTES, sizeof BYTES - 1);
    const char *command = format_text("%s --in %s", program(), shell_quote(scratch_path("a file")));
    const char *folder = run_and_save(command);
    SavedArray in = load_array(folder, "in", "|u1");
    cr_assert(in.count == sizeof BYTES - 1 && memcmp(in.data, BYTES, in.count) == 0);
    cr_assert(is_counted(folder));
    assert_contains(run_command("%s", command).out,
                    "byte 1 = 0x61 'a', 3 times (27.3%)\nmost common byte 2 = 0xff '?', 2 times");
}

Test(project12, bad_inputs_are_refused) {
    write_file(scratch_path("empty"), "");
    assert_contains(run_command("%s --in %s", program(), shell_quote(scratch_path("empty"))).err,
                    "it is empty");
    assert_contains(run_command("%s --in no-such-file", program()).err, "No such file");
    assert_status(run_command("%s --in Makefile --equal", program()), 2);
    assert_status(run_command("%s --in Makefile 100", program()), 2);
}

Test(project12, the_counts_improve_down_the_ladder) {
    const char *table = checked_run("project12", "128K --equal");
    cr_assert_eq(count_in(table, "global", "global atomics"), 32);
    cr_assert_eq(count_in(table, "private", "global atomics"), 0.0625);
    cr_assert_eq(count_in(table, "private", "load requests"), 1);
    cr_assert_eq(count_in(table, "wide", "load requests"), 0.0625);
    cr_assert_eq(count_in(table, "wide", "atomic collisions"), 31);
    cr_assert_eq(count_in(table, "columns", "atomic collisions"), 0);
}

Test(project12, a_fault_in_the_last_version_fails) {
    assert_fault_is_caught("docs/projects/12-histogram/4-columns.cuh", "int k = 0; k < LANES",
                           "int k = 1; k < LANES", "4099 --version columns", is_counted);
}

Test(project12, saving_never_overwrites_the_input) {
    const char *folder = shell_quote(run_and_save(format_text("%s 99", program())));
    const char *sums = format_text("cksum %s/*", folder), *before = run_command("%s", sums).out;
    assert_status(run_command("ln -s %s %s", folder, shell_quote(scratch_path("link"))), 0);
    const char *const inputs[] = {format_text("%s/in.npy", folder),
                                  format_text("%s//./out.npy", folder),
                                  shell_quote(scratch_path("link/in.npy"))};
    for (size_t k = 0; k < sizeof inputs / sizeof *inputs; k++) {
        CommandResult result = run_command("%s --in %s --save %s", program(), inputs[k], folder);
        assert_status(result, 2);
        assert_contains(result.err, "it is the input");
        cr_assert_str_eq(run_command("%s", sums).out, before);
    }
}
