// Project 10 on real pictures: files as people save them, files that are broken, and failed writes.
#include "ladders.h"

TestSuite(project10_pictures, .timeout = 600);

typedef struct {
    const char *data;
    size_t bytes;
} Bytes;
#define BYTES(literal) ((Bytes){literal, sizeof(literal) - 1})

// Runs in the scratch folder, with `file` as the picture `in`.
static CommandResult filter(const char *before, Bytes file, const char *arguments) {
    write_bytes(scratch_path("in"), file.data, file.bytes);
    return run_command("program=$(realpath %s); cd %s; export OMP_WAIT_POLICY=passive; %s "
                       "\"$program\" --version tuned %s",
                       program_path(test_backend(), "project10"), shell_quote(scratch_dir()),
                       before, arguments);
}

static void assert_filtered(Bytes file, const char *effect, Bytes want) {
    assert_status(filter("", file, format_text("--in in --out out %s", effect)), 0);
    size_t bytes;
    const char *got = read_bytes(scratch_path("out"), &bytes);
    cr_assert(bytes == want.bytes && memcmp(got, want.data, bytes) == 0, "from:\n%s", file.data);
}

// The samples are a line feed, a space and a #. A blur makes (36 * 10 + 24 * 32 + 6 * 35) / 256.
Test(project10_pictures, a_file_reads_alike_however_it_was_saved) {
    const Bytes files[] = {
        BYTES("P5\n3 1\n255\n\n #"),
        BYTES("P5 3 1 255 \n #"),
        BYTES("P5\r3 1\r255\r\n #"),
        BYTES("P5\r\n# GIMP\r\n3 1\r\n255\r\n\n #"),
        BYTES("P5\n3 #wide\n\t1\n255 \n\n #\n"),
        BYTES("P5\n3 1\n255#white\r\n\n #"),
        BYTES("P2\n3 1\n255\n10 32 35"),
        BYTES("\xef\xbb\xbfP2\r\n#\r\n3 1\r\n255\r\n010 # dark\r\n32\t35\r\n\r\n# end"),
    };
    for (size_t k = 0; k < sizeof files / sizeof *files; k++)
        assert_filtered(files[k], "", BYTES("P5\n3 1\n255\n\x05\x09\x08"));
}

// Alone in its picture, a pixel keeps 36 / 256 of its value: 4096 becomes 576.
Test(project10_pictures, depth_and_colours_are_kept_and_do_not_mix) {
    Bytes deep = BYTES("P6\n1 1\n65535\n\x02\x40\0\0\x24\0");
    assert_filtered(BYTES("P6\n1 1\n65535\n\x10\0\0\0\xff\xff"), "", deep);
    assert_filtered(BYTES("P3 1 1 65535 4096 0 65535"), "", deep);
    assert_filtered(BYTES("P3 1 2 15  1 0 0  0 2 15"), "--effect sharpen",
                    BYTES("P6\n1 2\n15\n\3\0\0\0\6\x0f"));
    assert_filtered(BYTES("P2 2 1 255 8 4"), "--effect edges", BYTES("P5\n2 1\n255\n\x2f\x16"));
}

static void assert_refused(Bytes file, const char *arguments, int status, const char *reason) {
    CommandResult result = filter("", file, arguments);
    assert_status(result, status);
    assert_contains(result.err, reason);
    assert_lacks(result.out, "result =");
}

Test(project10_pictures, a_broken_file_is_refused_with_the_cause) {
    static const char *const cases[][2] = {
        {"", "it is empty"},
        {"P", "not a PGM or PPM"},
        {"P4 1 1 x", "not a PGM or PPM"},
        {"\xff\xd8\xff\xe0", "it is a JPEG"},
        {"P5 2", "cut short"},
        {"P5 2 2 255 abc", "cut short"},
        {"P5 2 1 256 abc", "cut short"},
        {"P2 2 2 255 1 2 3", "cut short"},
        {"P6 2000000000 2000000000 65535 abc", "cut short"},
        {"P5 0 1 255 a", "the width must be a whole number from 1"},
        {"P5 1 -1 255 a", "the height must be"},
        {"P5 18446744073709551617 1 255 a", "the width must be"},
        {"P5 1 1 65536 ab", "white must be a whole number from 1 to 65535"},
        {"P2 2 1 15 1 16", "a sample must be a whole number from 0 to 15"},
        {"P2 2 1 15 1 0.5", "a sample must be"},
        {"P5 1 1 15 a", "above the value of white"},
        {"P2 2 1 15 1 2 3", "more than its header says"},
        {"P5\r\n3 1\r\n255\r\na\r\nb", "saved as text"},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        assert_refused((Bytes){cases[k][0], strlen(cases[k][0])}, "--in in", 1, cases[k][1]);
}

Test(project10_pictures, a_png_gets_a_command_that_converts_it) {
    write_file(scratch_path("-it's $x.png"), "\x89PNG\r\n");
    assert_refused(BYTES(""), shell_quote("--in=-it's $x.png"), 1,
                   "a PNG, and not a PGM or PPM picture.\n  ImageMagick converts most pictures: "
                   "convert './-it'\\''s $x.png' -auto-orient './-it'\\''s $x.png.ppm'\n");
}

Test(project10_pictures, bad_usage_is_refused_before_the_run) {
    static const char *const cases[][2] = {
        {"--out out.pgm", "add --in"},
        {"--in in 64", "the size is that of 'in'"},
        {"--in in --out out.png", "must end in .pgm"},
        {"--in in --out no/out.pgm", "No such file"},
        {"--effect shine", "the effects are blur, sharpen, edges"},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        assert_refused(BYTES("P2 1 1 1 1"), cases[k][0], 2, cases[k][1]);
}

Test(project10_pictures, a_failed_write_keeps_the_old_picture) {
    write_file(scratch_path("out.pgm"), "old");
    const char *large = format_text("P5 100 100 255\n%10000s", "");
    CommandResult result =
        filter("ulimit -f 8;", (Bytes){large, strlen(large)}, "--in in --out out.pgm");
    assert_status(result, 1);
    assert_contains(result.err, "cannot save to 'out.pgm'");
    cr_assert_str_eq(read_file(scratch_path("out.pgm")), "old");
    assert_lacks(run_command("ls -A %s", shell_quote(scratch_dir())).out, ".saving");
}

Test(project10_pictures, the_input_is_never_overwritten) {
    static const char *const cases[][2] = {{"", "--out in"},
                                           {"mkdir a &&", "--out a/../in"},
                                           {"ln -s in soft.pgm &&", "--out soft.pgm"},
                                           {"ln in hard.pgm &&", "--out \"$PWD/hard.pgm\""},
                                           {"mkdir s && ln -s ../in s/weights.npy &&", "--save s"}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        CommandResult result =
            filter(cases[k][0], BYTES("P2 1 1 9 9"), format_text("--in in %s", cases[k][1]));
        assert_status(result, 2);
        assert_contains(result.err, "it is the input 'in'");
        cr_assert_str_eq(read_file(scratch_path("in")), "P2 1 1 9 9");
    }
}
