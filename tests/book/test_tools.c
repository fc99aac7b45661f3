// The book's tools, on a tiny repository: each kind of drift must be caught, and named.
#include "tiny.h"

#define BREAK_BLOCKS                                                                               \
    "<!-- break: minus main.cu -->\n```diff\n-    int sum = a + b;\n+    int sum = a - b;\n```\n"  \
    "<!-- run: broken break minus -->\n```sh\nmake step01 && ./step01\n```\n"                      \
    "<!-- output: broken sim -->\n```text\n```\n"

static char *filled_block(const char *comment) {
    write_file(CHAPTER, format_text("<!-- %s -->\n```c\nstale\n```\n", comment));
    assert_status(tool("refresh.py"), 0);
    return strstr(read_file(CHAPTER), "```c\n") + strlen("```c\n");
}

static void record_and_fill(const char *page) {
    write_file(CHAPTER, page);
    assert_status(tool("record.py sim"), 0);
    assert_status(tool("refresh.py"), 0);
    assert_status(tool("record.py --check"), 0);
    assert_status(tool("try.py sim"), 0);
}

TestSuite(book_tools, .init = enter_tiny_repository, .timeout = 600);

Test(book_tools, code_is_cut_out_by_name_or_range) {
    cr_assert_str_eq(filled_block("code: main.cu TWICE Tally"),
                     "#define TWICE(x) \\\n    (2 * (x))\n\n"
                     "typedef struct {\n    int count;\n} Tally;\n```\n");
    cr_assert_str_eq(filled_block("code: main.cu add until 'int sum'"),
                     "// Adds.\nint add(int a,\n        int b) {\n```\n");
    cr_assert_str_eq(filled_block("code: " SOURCE " from \"sum =\" to return"),
                     "int sum = a + b;\nreturn sum;\n```\n");
}

Test(book_tools, a_diff_shows_what_changed) {
    write_file("new.cu", replace_once(tiny_source, "a + b", "a - b"));
    cr_assert_str_eq(filled_block("diff: main.cu new.cu add from 'sum =' lines 2"),
                     "-int sum = a + b;\n+int sum = a - b;\n return sum;\n```\n");
}

Test(book_tools, a_changed_source_is_caught) {
    filled_block("code: main.cu add");
    assert_status(tool("refresh.py --check"), 0);
    edit(SOURCE, "a + b", "b + a");
    assert_refused("refresh.py --check", "differs from its source");
}

Test(book_tools, a_lost_source_leaves_the_page_alone) {
    filled_block("code: main.cu add");
    char *before = read_file(CHAPTER);
    edit(SOURCE, "int add", "int plus");
    assert_refused("refresh.py", CHAPTER ":2: error: the source has no definition of 'add'");
    cr_assert_str_eq(read_file(CHAPTER), before);
}

Test(book_tools, blocks_without_a_source_are_refused) {
    write_file(CHAPTER, "```c\nint x;\n```\n");
    assert_refused("refresh.py --check", "this code has no source");
    write_file(CHAPTER, "```text\nresult = PASS\n```\n");
    assert_refused("refresh.py --check", "say where this block comes from");
    write_file(CHAPTER, "<!-- code: main.cu -->\n\n```plain\n```\n");
    assert_refused("refresh.py --check", "right above a fenced block");
}

Test(book_tools, any_failing_line_fails_a_command_block) {
    write_file(CHAPTER, "```sh\nfalse && true\ntrue\n```\n");
    assert_refused("try.py sim", "the exit status is 1, not 0");
    write_file(CHAPTER, "<!-- run: expect 'small' -->\n```sh\necho large\n```\n");
    assert_refused("try.py sim", "does not hold \"small\"");
    edit(CHAPTER, "run:", "run: swap large for small");
    assert_status(tool("try.py sim"), 0);
}

Test(book_tools, commands_leave_the_checkout_alone) {
    record_and_fill(BREAK_BLOCKS "```sh\nmkdir homework && rm README.md\n```\n");
    cr_assert(file_exists("README.md") && !file_exists("homework") && !file_exists("step01"));
    cr_assert_str_eq(read_file(SOURCE), tiny_source);
}

Test(book_tools, output_is_recorded_labelled_and_kept_honest) {
    record_and_fill("<!-- run: count -->\n```sh\nseq 40 42\n```\n"
                    "<!-- output: count sim from 41 -->\n```text\n```\n");
    assert_contains(read_file(CHAPTER), "```text\n41\n42\n```\n<sub>Recorded on the CPU simulator");
    edit(CHAPTER, "\n42\n", "\n43\n");
    assert_refused("refresh.py --check", "differs from its source");
    edit(CHAPTER, "seq 40 42", "seq 40 43");
    assert_refused("record.py --check", "not recorded on sim");
    write_file(CHAPTER, "");
    assert_refused("record.py --check", "no page shows this recording");
}

Test(book_tools, a_break_must_still_fit_and_give_its_message) {
    record_and_fill(BREAK_BLOCKS);
    assert_contains(read_file(CHAPTER), "error: 7:    int sum = a - b;");
    edit(SOURCE, "// Adds.\n", "");
    assert_refused("try.py sim", "the messages are no longer those in");
    edit(SOURCE, "a + b", "b + a");
    assert_refused("try.py sim", "the change fits 0 places");
}

Test(book_tools, a_quick_try_leaves_out_only_breaks_that_are_not_shown) {
    write_file(CHAPTER, replace_once(BREAK_BLOCKS, "run: broken", "run: broken status 3"));
    assert_refused("try.py sim --quick", "the exit status is 0, not 3");
    edit(CHAPTER, "broken sim", "broken gpu");
    assert_status(tool("try.py sim --quick"), 0);
    assert_refused("try.py sim", "the exit status is 0, not 3");
    edit(SOURCE, "a + b", "b + a");
    assert_refused("try.py sim --quick", "the change fits 0 places");
}

Test(book_tools, a_block_runs_only_where_its_program_or_module_is) {
    write_file(CHAPTER, "<!-- run: needs 'import json' -->\n```sh\nfalse\n```\n");
    assert_refused("try.py sim", "the exit status is 1, not 0");
    edit(CHAPTER, "json", "missing_module");
    assert_status(tool("try.py sim"), 0);
    edit(CHAPTER, "import missing_module", "sh");
    assert_refused("try.py sim", "the exit status is 1, not 0");
    edit(CHAPTER, "'sh'", "missing-program");
    assert_status(tool("try.py sim"), 0);
}

Test(book_tools, managed_memory_and_barriers_stay_off_the_gpu) {
    write_file(CHAPTER, "<!-- run: on gpu -->\n```sh\n./lab07-managed\n```\n");
    assert_refused("try.py gpu", "only on the simulator");
    write_file(CHAPTER, "```sh\ntest $BACKEND = sim # managed\n```\n");
    assert_status(tool("try.py gpu"), 0);
    write_file(CHAPTER, replace_once(BREAK_BLOCKS, "int sum = a - b", "__syncthreads()"));
    edit(CHAPTER, "broken sim", "broken gpu");
    assert_refused("record.py gpu", "runs only on sim");
}

Test(book_tools, broken_links_are_found) {
    skip_without("cmark-gfm");
    write_file(CHAPTER, "# 1. Tiny\n## What's `a+b`?\n## Again\n## Again\n`[no](link)`\n");
    write_file("README.md", "[a](" CHAPTER "#whats-ab) [b](step01-tiny/#again-1)\n");
    assert_status(tool("links.py"), 0);
    edit("README.md", "again-1", "again-2");
    assert_refused("links.py", "has no heading #again-2");
    write_file("README.md", "[by reference][r]\n\n[r]: lost.md\n");
    assert_refused("links.py", "there is no lost.md");
    write_file("README.md", "![figure](docs/lost.svg)\n");
    assert_refused("links.py", "there is no docs/lost.svg");
}

Test(book_tools, a_page_that_is_not_there_fails) {
    write_file(CHAPTER, "```sh\ntrue\n```\n");
    assert_status(tool("try.py sim ./" CHAPTER), 0);
    assert_refused("try.py sim step09-*/README.md", "the book has no page step09-*/README.md");
    assert_refused("try.py sim " CHAPTER " docs/lost.md", "the book has no page docs/lost.md");
    assert_refused("try.py sim " SOURCE, "the book has no page " SOURCE);
    assert_refused("refresh.py --check docs/lost.md", "the book has no page docs/lost.md");
    assert_status(run_command("rm README.md " CHAPTER), 0);
    const char *commands[] = {"try.py sim", "refresh.py", "record.py sim", "links.py"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        assert_refused(commands[i], "the book has no page README.md");
    }
}

Test(book_tools, having_nothing_to_check_fails) {
    assert_refused("try.py sim", "there are no commands to try");
    assert_refused("record.py --check", "no page shows any output");
    assert_refused("record.py sim all", "no page shows the output of 'all'");
    assert_refused("record.py sim lost", "no page shows the output of 'lost'");
    assert_refused("try.py README.md", "Usage");
    assert_refused("record.py", "Usage");
}

Test(book_tools, a_block_that_lacks_something_fails) {
    write_file("empty.cu", "");
    const char *cases[][3] = {
        {"try.py sim", "```sh\n# only a remark\n```\n", "this block has no commands"},
        {"try.py sim", "<!-- run: expect '' -->\n```sh\ntrue\n```\n", "cannot read 'expect"},
        {"try.py sim", "<!-- run: needs -->\n```sh\ntrue\n```\n", "cannot read 'needs"},
        {"try.py sim", "<!-- rnu: status 1 -->\n```sh\ntrue\n```\n", "'rnu' is none of"},
        {"try.py sim", "<!-- break: none main.cu -->\n```diff\n```\n", "above a change"},
        {"try.py sim", "```sh\ntrue\n", "never closed"},
        {"try.py sim", BREAK_BLOCKS, "there is no file docs/recorded/broken.sim.txt"},
        {"refresh.py --check", BREAK_BLOCKS, "there is no file docs/recorded/broken.sim.txt"},
        {"refresh.py", "<!-- code: -->\n```c\n```\n", "a file's name is missing"},
        {"refresh.py", "<!-- code: empty.cu -->\n```c\n```\n", "nothing to show"},
        {"refresh.py", "<!-- code: main.cu from -->\n```c\n```\n", "'from' needs a text"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_file(CHAPTER, cases[i][1]);
        assert_refused(cases[i][0], cases[i][2]);
    }
}

Test(book_tools, a_definition_is_told_from_its_prototype_and_its_calls) {
    write_file(SOURCE, "int one(void);\nstatic int first = one();\nenum Side { LEFT };\n"
                       "int one(void) { return 1; }\nconst int table[] = {\n    1,\n};\nint x;\n");
    cr_assert_str_eq(filled_block("code: main.cu one Side table"),
                     "int one(void) { return 1; }\n\nenum Side { LEFT };\n\n"
                     "const int table[] = {\n    1,\n};\n```\n");
}

Test(book_tools, a_kernels_name_may_follow_its_launch_bounds) {
    write_file(SOURCE, "__global__ void __launch_bounds__(32)\n    turn(int n) {\n}\nint x;\n");
    cr_assert_str_eq(filled_block("code: main.cu turn"),
                     "__global__ void __launch_bounds__(32)\n    turn(int n) {\n}\n```\n");
}

Test(book_tools, a_project_is_a_chapter) {
    write_file(PROJECT, "```sh\nfalse\n```\n```text\nunsourced\n```\n");
    assert_refused("try.py sim", PROJECT ":1: error: the exit status is 1");
    assert_refused("refresh.py", PROJECT ":4: error: say where this block comes from");
}

Test(book_tools, the_site_has_every_page_and_fails_on_a_warning) {
    write_file("common/tiny.h", "/** @file */\n\n/** Halves. */\nint halve(int n);\n");
    edit(SOURCE, "// Adds.\n", "// Not __shared__.\n__global__\n");
    write_file(CHAPTER, "# 1. Tiny\n[source](main.cu) [on](../" PROJECT "#타일-a)\n");
    write_file(PROJECT, "# 9. Turn\n## 타일 `@a`\nA **bank** of `cudaFree`, \\endhtmlonly @b */\n");
    build_tiny_site();
    assert_contains(read_file("build/docs/projects-09-turn.html"), "\\endhtmlonly @b */");
    assert_contains(read_file("build/docs/source-step01-tiny-main-cu.html"), "TWICE");
    assert_contains(read_file("build/docs/part2.html"), "projects-09-turn.html");
    assert_contains(read_file("build/docs/source-step01-tiny-main-cu.html"),
                    "<span class=\"cuda\">__global__</span>");
    assert_contains(read_file("build/docs/source-step01-tiny-main-cu.html"), "// Not __shared__.");
    char *index = read_file("build/docs/search-index.js");
    assert_contains(index, "[\"bank\", \"9. Turn / 타일 @a\", \"projects-09-turn.html#");
    assert_contains(index, "[\"cudaFree\",");
    assert_contains(index, "[\"halve\", \"Reference / tiny.h\",");

    edit("common/tiny.h", "Halves.", "Halves. @param lost nothing");
    assert_refused("build_site.py", "lost");
}
