// Who handed in what: the sites' layouts, archives, and files that were renamed on the way.
#include "classes.h"

TestSuite(downloads, .timeout = 300);

// Lays out files in d/, and returns the names that the grader finds there.
static const char *students_in(const char *commands) {
    return shell(format_text("rm -rf d *.csv; mkdir d; (cd d; %s); grade --csv g.csv d >out; "
                             "tail -n +2 g.csv | cut -d'\"' -f2 | tr '\\n' '|'",
                             commands))
        .out;
}

Test(downloads, each_layout_has_its_students) {
    need_zip();
    static const char *const layouts[][2] = {
        {"put kim_4711_90210_03-any-size.cu lee_LATE_4712_90211_03-any-size-1.cu "
         "lee_LATE_4712_90212_notes.pdf o_neil_4713_text.html",
         "kim_4711|lee_4712|o_neil_4713|"},
        {"put anon_a1B2c_7_03-any-size.cu LATE_anon_Zz9yx_8_03-any-size.cu",
         "anon_Zz9yx|anon_a1B2c|"},
        {"put 'A Kim_1_assignsubmission_file/03-any-size.cu' 'A "
         "Kim_2_assignsubmission_file_/a/03-any-size.cu' "
         "'A Kim_1_assignsubmission_onlinetext/onlinetext.html' "
         "'Bo_3_assignsubmission_file_03-any-size.cu'",
         "A Kim_1|A Kim_2|Bo_3|"},
        {"put HW_2_mkim_attempt_2026-03-02-14-05-11_03-any-size.cu "
         "HW_2_mkim_attempt_2026-03-02-14-05-11.txt HW_2_j.lee_attempt_2026-03-02-14-05-12.txt",
         "j.lee|mkim|"},
        {"for u in m_kim j_kim lee; do put HW_2_${u}_attempt_2026-03-02-14-05-11_03-any-size.cu; "
         "done",
         "j_kim|lee|m_kim|"},
        {"echo 'Name: M Kim (m_kim)' >HW_2_m_kim_attempt_2026-03-02-14-05-11.txt", "m_kim|"},
        {"put w/1/kim_1_2_03-any-size.cu w/2/lee_3_4_03-any-size.cu w/mailed/03-any-size.cu; "
         "zip -qrm w.zip w",
         "kim_1|lee_3|mailed|"},
        {"put a; tar cf d.tar --transform \"s/a/kim_1_2_$(printf '가%.0s' $(seq "
         "90))_03-any-size.cu/\" a",
         "kim_1|"},
        {"put w/w/ann/03-any-size.cu w/w/bob/hw/03-any-size.cu w/__MACOSX/x/03-any-size.cu",
         "ann|bob|"},
        {"put a/ann/03-any-size.cu a/kim/03-any-size.cu b/kim/03-any-size.cu", "ann|a/kim|b/kim|"},
        {"put ann/v1/03-any-size.cu ann/v2/03-any-size.cu", "ann|"},
        {"put ann/a/03-any-size.cu ann/b/03-any-size.cu bob/03-any-size.cu", "ann|bob|"},
        {"put ann/ann_2026_1405_03-any-size.cu bob/03-any-size.cu", "ann|bob|"},
        {"put 2001_03-any-size.cu 2002_03_any_size.cu 2002_08-relay.cu", "2001|2002|"},
        {"put 03-any-size.cu; zip -q ann.zip *.cu; tar czf bob.tar.gz *.cu; rm *.cu", "ann|bob|"},
        {"put \u1100\u1175\u11b7/03-any-size.cu \"$(printf '\\300\\314')/03-any-size.cu\"; zip "
         "-qrm x.zip .",
         "김|이|"}};
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++)
        cr_expect_str_eq(students_in(layouts[i][0]), layouts[i][1], "%s gives %s", layouts[i][0],
                         read_file(scratch_path("g.csv")));
}

// The files differ, and start as a PDF does, so that none is compiled.
static const char *report_on(const char *names, const char *options) {
    return shell(format_text(
                     "rm -rf ann; mkdir ann; cd ann; for f in %s; do put \"$f\"; "
                     "printf '%%%%PDF %%s' \"$f\" >\"$f\"; done; cd ..; grade --one-student %s ann",
                     names, options))
        .out;
}

Test(downloads, a_renamed_file_is_graded_and_that_is_said) {
    static const char *const names[] = {
        "03-any-size (1).cu", "03-any-size-1.cu",    "03-any-size.cu.txt",
        "03-any-size.cpp",    "03_any_size.cu",      "20261234_03-any-size.cu",
        "AnySize.CU",         "3 any size(2).cu.cu", "김민지03-any-size.cu"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        assert_contains(report_on(shell_quote(names[i]), ""),
                        format_text("ann/%s: graded as 03-any-size.cu.", names[i]));
    assert_contains(report_on("06_largest_fit.cu", ""), "graded as 06-largest-fit.cu");
    assert_contains(report_on("03.cu", "--only 03-mirror,04"), "graded as 03-mirror.cu");
    assert_contains(report_on("profit.cu", ""), "no exercise has this file name");
    assert_contains(report_on("07-fit.pdf 07-fit.txt", "--only 07-fit"), "07-fit.cu is missing");
}

Test(downloads, of_two_files_the_later_counts_and_never_a_backup) {
    static const char *const pairs[][2] = {{"07-fit (1).cu", "07-fit.cu"},
                                           {"07-fit (10).cu", "07-fit (9).cu"},
                                           {"07-fit_final.cu", "07-fit_v2.cu"},
                                           {"07-fit.cu", "07-fit (2).cu.bak"},
                                           {"07-fit.cu", "07-fit - Copy (2).cu"},
                                           {"07-fit.cu", "07-fit.cu~"},
                                           {"07-fit.cu", "07-fit_test.cu"},
                                           {"07-fit.cu", "b/07-fit.cu"},
                                           {"z/z/07-fit.cu", "old/07-fit (1).cu"},
                                           {"v2/07-fit.cu", "v1/07-fit.cu"},
                                           {"k_1_10_07-fit.cu", "k_1_9_07-fit.cu"},
                                           {"H_k_attempt_2026-03-02-10-00-00_07-fit.cpp",
                                            "H_k_attempt_2026-03-01-23-00-00_07-fit (1).cu"}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        assert_contains(
            report_on(format_text("'%s' '%s'", pairs[i][0], pairs[i][1]), ""),
            format_text("%s: skipped in favour of ann/%s, which", pairs[i][1], pairs[i][0]));
}

Test(downloads, what_is_ambiguous_is_no_zero) {
    static const char *const doubts[][2] = {{"07-fit_a.cu 07-fit_b.cu", "ambiguous whether"},
                                            {"06-fit.cu", "may be 06-largest-fit or 07-fit"},
                                            {"07-fit.cu.bak", "looks like a backup"}};
    for (size_t i = 0; i < sizeof doubts / sizeof *doubts; i++) {
        const char *report = report_on(doubts[i][0], "--only 06-largest-fit,07-fit --csv g.csv");
        assert_contains(report, doubts[i][1]);
        assert_contains(report, "07-fit: not graded");
        assert_contains(shell("cat g.csv; rm g.csv").out, ",not graded,,20\n");
    }
}

Test(downloads, a_link_is_reported_and_not_followed) {
    need_zip();
    const char *paths[] = {"class", "class.zip"};
    shell("put away/07-fit.cu class/ann/07-fit.cu; ln -s \"$PWD/away\" class/bob; zip -qry "
          "class.zip class");
    for (int i = 0; i < 2; i++) {
        const char *out = shell(format_text("grade %s", paths[i])).out;
        assert_contains(out, "class/bob: skipped, since it is a link");
        assert_contains(out, "07-fit.cu is missing");
    }
}

Test(downloads, a_bad_archive_is_refused_for_that_student_alone) {
    need_zip();
    CommandResult result =
        shell("mkdir d tmp; put 07-fit.cu; tar czf d/good_1_1_hw.tar.gz 07-fit.cu; "
              "truncate -s 129M big; tar cSzf d/big_2_2_hw.tgz 07-fit.cu big; "
              "yes .x | head -n 5001 >list; put .x; tar czf d/many_3_3_hw.tar.gz -T list; "
              "zip -q 1.zip 07-fit.cu; zip -q 2.zip 1.zip; zip -q 3.zip 2.zip; zip -q "
              "d/deep_4_4_hw.zip 3.zip; "
              "cp 3.zip d/nested_5_5_hw.zip; echo no >d/broken_6_6_hw.zip; "
              "echo x >08-relay.cu; zip -qP word d/locked_7_7_hw.zip 08-relay.cu; "
              "tar cPf d/out_8_8_hw.tar --transform 's,^,../../../escaped/,' 07-fit.cu; "
              "ln -s \"$PWD\" up; tar cf d/link_9_9_hw.tar up; tar rf d/link_9_9_hw.tar "
              "--transform 's,^,up/escaped-,' 07-fit.cu; "
              "zip -qr d.zip d; TMPDIR=$PWD/tmp grade d.zip");
    assert_status(result, 1);
    cr_assert_eq(count_occurrences(result.out, "it is empty"), 3, "%s",
                 result.out); // good, nested, out
    cr_assert_eq(count_occurrences(result.out, "the limit of 128 MiB and 5,000 files"), 2);
    assert_contains(result.out, "1.zip: skipped, since archives may lie only 3 deep");
    assert_contains(result.out, "d.zip/d/broken_6_6_hw.zip: skipped, since it is damaged");
    assert_contains(result.out, "locked with a password");
    cr_assert_str_empty(shell("find tmp -mindepth 1; find . -name 'escaped*'").out);

    CommandResult cut = shell("head -c 700 d.zip >cut.zip; grade cut.zip");
    assert_status(cut, 2);
    assert_contains(cut.err, "damaged");
}

Test(downloads, nobody_can_hand_in_for_a_classmate) {
    need_zip();
    cr_assert_str_eq(students_in("put bob_2_9_07-fit.cu; zip -qm ann_1_1_hw.zip bob*"), "ann_1|");
}

Test(downloads, headers_get_their_own_names_back) {
    const char *source = format_text("#include \"my utils.h\"\n%s", solution_doing("MINE;"));
    const char *names[] = {"c/kim_1_5_03-any-size.cu",
                           "c/H_lee_attempt_2026-03-02-14-05-11_03-any-size.cu"};
    for (int i = 0; i < 2; i++)
        write_file(scratch_path(names[i]), source);
    CommandResult result =
        shell("cd c; b=H_lee_attempt_2026-03-02-14-05-11; echo '#error old' >'kim_1_6_my utils.h'; "
              "echo '#define MINE' | tee 'kim_1_7_my utils-1.h' >${b}_my20utils.h; "
              "printf 'Files:\\r\\n\\tOriginal filename: my utils.h\\r\\n\\tFilename: %s\\r\\n' "
              "${b}_my20utils.h >$b.txt; grade .");
    assert_status(result, 0);
}
