// The real pages: their blocks are current, their commands work, and their links lead somewhere.
#include "book.h"

enum { PAGE_LIMIT_SECONDS = 1200 };

static void assert_blocks_are_current(const char *pages) {
    assert_status(tool(format_text("refresh.py --check %s", pages)), 0);
}

// With another WERROR than the build's, each copy of the checkout would rebuild the simulator.
static void assert_commands_work(const char *pages) {
    skip_without("python3");
    assert_status(run_command_within(PAGE_LIMIT_SECONDS,
                                     "WERROR=$TEST_WERROR python3 docs/tools/try.py %s --quick %s",
                                     test_backend(), pages),
                  0);
}

#define TEST_PAGES(suite, pages)                                                                   \
    TestSuite(suite, .timeout = 2 * PAGE_LIMIT_SECONDS);                                           \
    Test(suite, blocks_match_their_sources) {                                                      \
        assert_blocks_are_current(pages);                                                          \
    }                                                                                              \
    Test(suite, commands_work) {                                                                   \
        assert_commands_work(pages);                                                               \
    }

// `make test-project09` runs a suite named project09_book. Until a project has its line below, its
// chapter is among the other pages.
#define PROJECTS_WITHOUT_A_LINE                                                                    \
    "for page in docs/projects/*/README.md; do test -f \"$page\" &&"                               \
    " ! grep -qF \"${page%%-*}-\" " __FILE__ " && echo \"$page\"; done"

TEST_PAGES(step01_book, "step01-*/README.md")
TEST_PAGES(step02_book, "step02-*/README.md")
TEST_PAGES(step03_book, "step03-*/README.md")
TEST_PAGES(step04_book, "step04-*/README.md")
TEST_PAGES(step05_book, "step05-*/README.md")
TEST_PAGES(step06_book, "step06-*/README.md")
TEST_PAGES(step07_book, "step07-*/README.md")
TEST_PAGES(step08_book, "step08-*/README.md")
TEST_PAGES(project09_book, "docs/projects/09-*/README.md")
TEST_PAGES(project11_book, "docs/projects/11-*/README.md")
TEST_PAGES(project12_book, "docs/projects/12-*/README.md")
TEST_PAGES(project13_book, "docs/projects/13-*/README.md")
TEST_PAGES(project14_book, "docs/projects/14-*/README.md")
TEST_PAGES(project15_book, "docs/projects/15-*/README.md")
TEST_PAGES(project16_book, "docs/projects/16-*/README.md")
TEST_PAGES(project17_book, "docs/projects/17-*/README.md")
TEST_PAGES(project18_book, "docs/projects/18-*/README.md")
TEST_PAGES(project19_book, "docs/projects/19-*/README.md")
TEST_PAGES(other_pages, "README.md docs/*.md $(" PROJECTS_WITHOUT_A_LINE ")")

TestSuite(whole_book, .timeout = PAGE_LIMIT_SECONDS);

Test(whole_book, recordings_are_of_the_commands_shown) {
    assert_status(tool("record.py --check"), 0);
}

Test(whole_book, links_lead_somewhere) {
    skip_without("cmark-gfm");
    assert_status(tool("links.py"), 0);
}

Test(whole_book, examples_pass_the_checker) {
    assert_status(run_command("for source in docs/examples/*.cu; do"
                              " build/check/example-$(basename $source .cu) || exit; done"),
                  0);
}
