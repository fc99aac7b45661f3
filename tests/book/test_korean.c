// The Korean edition's tools, on a tiny repository: a page follows its counterpart, and may fall
// behind.
#include "tiny.h"

#define KOREAN "docs/ko/step01.md"
#define CODE_BLOCK "<!-- code: main.cu add -->\n```c\n```\n"
#define NEW_BLOCK "```sh\necho new\n```\n"

static void translate_two_pages(void) {
    skip_without("cmark-gfm");
    enter_tiny_repository();
    write_file("README.md", "# Tiny\n\n[한국어](docs/ko/README.md)\n\nWelcome.\n");
    write_file("docs/ko/README.md", "# 작은 책\n\n[English](../../README.md) 모델 번역\n");
    write_file("docs/errors.md", "# Errors\n\n## Lost\n");
    write_file("docs/recorded/one.gpu.txt", "on an NVIDIA H100\n$ echo 1\n\n1\n");
    write_file(CHAPTER, "# 1. Tiny\n\n[한국어](../" KOREAN ")\n\nIt adds two numbers.\n\n"
                        "See [this](../docs/errors.md#lost).\n\n" CODE_BLOCK
                        "<!-- run: one -->\n```sh\necho 1\n```\n"
                        "<!-- output: one gpu -->\n```text\n```\n");
    write_file(KOREAN, "# 1. 작은 장\n\n[English](../../" CHAPTER ") 모델 번역\n\n"
                       "**커널**(kernel)이 더합니다. [오류(영어)](../errors.md#lost)\n\n"
                       "```\n```\n```\n```\n```\n```\n");
    assert_status(tool("refresh.py"), 0);
    assert_status(tool("korean.py --stamp docs/ko/*.md"), 0);
}

static const char *report(int pages_behind) {
    CommandResult result = tool("korean.py");
    assert_status(result, 0);
    assert_contains(result.out, format_text("%d of 2 Korean pages are behind", pages_behind));
    return result.out;
}

TestSuite(korean, .init = translate_two_pages, .timeout = 600);

Test(korean, a_changed_paragraph_puts_only_its_page_behind) {
    report(0);
    edit(CHAPTER, "two numbers", "three numbers");
    assert_contains(report(1), KOREAN " is behind\n  " CHAPTER ":5: changed");
    assert_contains(report(1), "+ It adds three numbers.");
    assert_status(tool("korean.py --stamp " KOREAN), 0);
    report(0);
}

Test(korean, history_supplies_the_old_paragraph) {
    skip_without("git");
    assert_status(run_command("git init -q && git add . &&"
                              " git -c user.name=test -c user.email= commit -qm Translate"),
                  0);
    edit(CHAPTER, "It adds two numbers.\n\n", "");
    assert_contains(report(1), "removed\n    - It adds two numbers.");
}

Test(korean, blocks_follow_the_twin_and_only_prose_counts) {
    assert_contains(read_file(KOREAN), "```text\n1\n```\n<sub>기록한 곳: NVIDIA H100.</sub>");
    edit(CHAPTER, "adds two", "adds\ntwo");
    edit(CHAPTER, "[한국어](../", "[한국어](./../");
    edit(CHAPTER, "run: one", "run: renamed");
    assert_status(tool("refresh.py --check"), 0);
    edit(CHAPTER, "echo 1", "echo 2");
    assert_refused("refresh.py --check", KOREAN ": error: a block differs");
    edit(SOURCE, "a + b", "b + a");
    assert_status(tool("refresh.py " CHAPTER), 0);
    assert_contains(read_file(KOREAN), "int sum = b + a;");
    assert_contains(read_file(KOREAN), "<!-- run: renamed -->\n```sh\necho 2\n");
    report(0);
}

Test(korean, being_behind_fails_nothing) {
    edit(CHAPTER, "<!-- run: one", NEW_BLOCK "<!-- run: one");
    edit(CHAPTER, "<!-- code: main.cu add -->\n```c", "```plain");
    edit(CHAPTER, "echo 1", "echo 2");
    edit(CHAPTER, "#lost", "#found");
    edit("docs/errors.md", "Lost", "Found");
    assert_status(tool("refresh.py --check"), 0);
    assert_status(tool("links.py"), 0);
    assert_status(tool("refresh.py"), 0);
    assert_contains(read_file(KOREAN), "<!-- run: one -->\n```sh\necho 2\n");
    assert_contains(report(1), "the other page lacks this block");
    assert_refused("korean.py --stamp " KOREAN, "not stamped");
}

Test(korean, a_current_page_is_checked) {
    const char *page = read_file(KOREAN);
    const char *cases[][3] = {
        {"#lost", "#gone", "has no heading #gone"},
        {"(영어)", "", "must say that it is in English"},
        {"../../" CHAPTER, "README.md", "must link to its counterpart"},
        {"모델", "", "must say that a model"},
        {"**(kernel)", "(kernel)**", "write **커널**(kernel)"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_file(KOREAN, replace_once(page, cases[i][0], cases[i][1]));
        assert_refused("links.py", cases[i][2]);
    }
}

Test(korean, the_site_says_which_page_is_behind) {
    edit(CHAPTER, "#lost", "#found");
    edit("docs/errors.md", "Lost", "Found");
    write_file("docs/setup.md", "# Setting up\n\n[한국어](ko/setup.md)\n");
    write_file("docs/ko/setup.md", "# 설정\n\n[English](../setup.md) 모델 번역\n");
    build_tiny_site();
    assert_contains(read_file("build/docs/ko/setup.html"), "모델 번역");
    const char *page = read_file("build/docs/ko/step01.html");
    assert_contains(page, "class=\"title\">1.\u00a0작은 장");
    assert_contains(page, "<html lang=\"ko\">");
    assert_contains(page, "<a href=\"../step01-tiny.html\">영어 원문</a>");
    cr_assert_null(strstr(read_file("build/docs/ko/index.html"), "영어 원문"));
    assert_contains(read_file("build/docs/step01-tiny.html"), "href=\"ko/step01.html\"");
    assert_contains(read_file("build/docs/ko/search-index.js"), "[\"커널(kernel)\",");
}
