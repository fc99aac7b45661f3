// Output that cannot be written is an error, and a save that cannot finish loses nothing.
#include <glob.h>
#include <unistd.h>

#include "support.h"

TestSuite(writing, .timeout = 300);

static void assert_needs_its_output(const char *name) {
    const char *program = program_path(strstr(name, "managed") ? "sim" : test_backend(), name);
    const char *run =
        strstr(name, "image") ? format_text("--out %s", shell_quote(scratch_path("out"))) : "100";
    const char *endings[] = {format_text("%s >/dev/full", run), "--help >/dev/full", "--help >&-"};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        CommandResult result = run_command("%s %s", program, endings[i]);
        assert_status(result, 1);
        assert_contains(result.err, "error: cannot write to standard output");
    }
    assert_status(run_command("%s --bogus >/dev/full", program), 2);
}

Test(writing, every_step_and_lab_fails_when_its_output_is_lost) {
    glob_t sources;
    cr_assert_eq(glob("step*/{main,labs/*}.cu", GLOB_BRACE, NULL, &sources), 0);
    for (size_t i = 0; i < sources.gl_pathc; i++) {
        const char *source = sources.gl_pathv[i], *number = source + strlen("step");
        const char *file = basename(source);
        assert_needs_its_output(strstr(source, "/labs/") ? format_text("lab%.2s-%.*s", number,
                                                                       (int)strlen(file) - 3, file)
                                                         : format_text("step%.2s", number));
    }
    globfree(&sources);
}

// The two kinds of file that are written. Both commands write out/v-grey.png.
static const char *const WRITERS[][3] = {{"step07", "100K --save out/v-grey.png", "NUMPY"},
                                         {"lab03-image", "--out out/v", "PNG"}};
enum { WRITER_COUNT = sizeof WRITERS / sizeof *WRITERS };

static CommandResult shell(const char *command) {
    return run_command("cd %s && %s", shell_quote(scratch_dir()), command);
}

// Makes out/ and far/ anew, with a good far/old, and saves after the shell has run `setup`.
static CommandResult save_after(int writer, const char *setup) {
    return shell(format_text("rm -rf out far && mkdir out far && printf good >far/old && %s && "
                             "%s/%s %s",
                             setup, shell_quote(project_root()),
                             program_path("sim", WRITERS[writer][0]), WRITERS[writer][1]));
}

static void assert_written(int writer, const char *name) {
    assert_contains(read_file(scratch_path(name)), WRITERS[writer][2]);
}

Test(writing, a_full_disk_keeps_the_old_file_and_leaves_no_other) {
    static const char *const cases[][2] = {
        {"cp far/old out/v-grey.png", "far/old:good\nout/v-grey.png:good\n"},
        {"ln -s ../far/old out/v-grey.png", "far/old:good\nout/v-grey.png:good\n"},
        {"ln far/old out/v-grey.png", "far/old:good\nout/v-grey.png:good\n"},
        {"true", "far/old:good\n"}};
    for (int writer = 0; writer < WRITER_COUNT; writer++) {
        for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
            CommandResult result =
                save_after(writer, format_text("%s && ulimit -f 2", cases[i][0]));
            assert_status(result, 1);
            assert_contains(result.err, "cannot save to 'out/v-grey.png': File too large");
            cr_assert_str_eq(shell("grep -R '' far out").out, cases[i][1]);
        }
    }
}

Test(writing, a_link_stays_a_link_even_to_a_file_that_is_not_there_yet) {
    for (int writer = 0; writer < WRITER_COUNT; writer++) {
        assert_status(save_after(writer, "ln -s \"$PWD/far/old\" out/v-grey.png"), 0);
        assert_written(writer, "far/old");
        assert_status(save_after(writer, "ln -s new far/hop && ln -s ../far/hop out/v-grey.png"),
                      0);
        assert_written(writer, "far/new");
        assert_status(shell("test -L out/v-grey.png && test -L far/hop"), 0);
        assert_status(save_after(writer, "ln -s v-grey.png out/v-grey.png"), 2);
        assert_status(save_after(writer, "ln -s ../gone/new out/v-grey.png"), 2);
    }
}

// A pipe of our own stands for all that is no plain file: were it replaced, nothing is harmed.
Test(writing, a_pipe_is_written_to_and_not_replaced) {
    for (int writer = 0; writer < WRITER_COUNT; writer++) {
        const char *setup = "mkfifo out/v-grey.png && trap wait EXIT && "
                            "{ timeout 60 cat out/v-grey.png >far/new & }";
        assert_status(save_after(writer, setup), 0);
        assert_written(writer, "far/new");
        assert_status(shell("test -p out/v-grey.png"), 0);
    }
}

Test(writing, a_file_keeps_its_permissions_and_its_owner) {
    unsigned owner = geteuid() == 0 ? 4711 : geteuid();
    for (int writer = 0; writer < WRITER_COUNT; writer++) {
        const char *setup = format_text("install -m 604 -o %u far/old out/v-grey.png", owner);
        assert_status(save_after(writer, setup), 0);
        assert_written(writer, "out/v-grey.png");
        cr_assert_str_eq(shell("stat -c '%a %u' out/v-grey.png").out,
                         format_text("604 %u\n", owner));
        assert_status(save_after(writer, "umask 027"), 0);
        cr_assert_str_eq(shell("stat -c %a out/v-grey.png").out, "640\n");
    }
}

Test(writing, a_read_only_file_is_refused) {
    if (geteuid() == 0) cr_skip_test("root may write to any file");
    for (int writer = 0; writer < WRITER_COUNT; writer++) {
        CommandResult result = save_after(writer, "install -m 444 far/old out/v-grey.png");
        assert_status(result, 2);
        assert_contains(result.err, "Permission denied");
        cr_assert_str_eq(shell("cat out/v-grey.png").out, "good");
    }
}

Test(writing, the_image_lab_replaces_its_three_pictures_together) {
    CommandResult result =
        save_after(1, "cp far/old out/v-grey.png && ln -s /dev/full out/v-blur5.png");
    assert_status(result, 1);
    assert_contains(result.err, "No space left on device\n  None of the files was replaced.");
    cr_assert_str_eq(shell("grep -r '' out").out, "out/v-grey.png:good\n");
}

Test(writing, the_image_lab_never_overwrites_its_input) {
    static const char *const cases[][2] = {{"mv in lab03-grey.png", "lab03-grey.png"},
                                           {"mv in lab03-blur5.png", "../run/./lab03-blur5.png"},
                                           {"ln -s in v-blur3.png", "in --out v"},
                                           {"ln in v-blur3.png", "in --out=$PWD/v"}};
    const char *picture =
        shell_quote(format_text("%s/tests/steps/pictures/alpha.png", project_root()));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        CommandResult result =
            shell(format_text("rm -rf run && mkdir run && cd run && cat %s >in && %s && %s/%s %s",
                              picture, cases[i][0], shell_quote(project_root()),
                              program_path("sim", "lab03-image"), cases[i][1]));
        assert_status(result, 2);
        assert_contains(result.err, "it is the input");
        assert_status(
            shell(format_text("for file in run/*; do cmp $file %s || exit; done", picture)), 0);
        assert_lacks(shell("ls -A run").out, ".saving");
    }
}
