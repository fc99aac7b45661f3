// From an LMS's download and export to a file to upload, without losing a mark.
#include "classes.h"

TestSuite(gradebooks, .timeout = 300);

#define TO_HOMEWORK_2 TO_UPLOAD "--column 'Homework 2' "

static const char CANVAS[] =
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Homework 2 (8),Current Score\r\n"
    ",,,,,,Manual Posting,\r\n"
    "    Points Possible,,,,,10.00,25.00,(read only)\r\n"
    "\"Kim, Minji\",4711,007,mkim,A,9.00,%s,90.00\r\n"
    "\"Kim, Minji\",4712,008,mkim2,A,8.00,%s,80.00\r\n"
    "\"Lee, Jo\",4713,009,jlee,A,7.00,12.00,70.00\r\n"
    "\"Park, Su\",4714,010,spark,A,7.00,EX,70.00\r\n"
    "\"Student, Test\",4799,,abc,A,,,\r\n";

static const char *canvas_with(const char *first, const char *second) {
    return replace_once(replace_once(CANVAS, "9.00,%s", format_text("9.00,%s", first)), "%s",
                        second);
}

Test(gradebooks, canvas_from_download_to_upload) {
    need_zip();
    write_file(scratch_path("roster.csv"), canvas_with("", ""));
    write_file(scratch_path("d/kimminji_4711_90210_03-any-size.cu"), solution_of("03-any-size"));
    CommandResult result =
        shell("cd d; put kimminji_LATE_4712_90211_03-any-size-1.cu parksu_4714_5_03-any-size.cu "
              "leejo_5000_6_03-any-size.cu; zip -q ../submissions.zip *; cd ..; " TO_HOMEWORK_2
              "--feedback notes submissions.zip");
    assert_status(result, 1);
    assert_file("out.csv", canvas_with("25", "0"));
    assert_contains(result.out, "Late (1):\n  kimminji_4712\nHanded in nothing (1):\n  Lee, Jo\n"
                                "Not on the roster (1):\n  leejo_5000\n");
    assert_contains(result.out, "column \"Homework 2 (8)\", scaled from 10 points to 25");
    assert_contains(result.out, "parksu_4714: the roster has EX");
    const char *feedback = read_file(scratch_path("notes/kimminji_4712.txt"));
    assert_contains(feedback, "graded as 03-any-size.cu.\nHanded in late.\n03-any-size: 0/10");
    assert_contains(result.out, format_text("== kimminji_4712\n%s", feedback));
}

Test(gradebooks, moodles_worksheet_goes_by_its_numbers) {
    const char *sheet =
        "\ufeffIdentifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Grade can be "
        "changed\",\"Feedback comments\"\n"
        "\"Participant 11\",\"Minji Kim\",\"No submission\",,10.00,Yes,\"- see "
        "\"\"me\"\",\nplease\"\n"
        "\"Participant 1\",\"Minji Kim\",\"Submitted for grading - 2 hours late\",?,10.00,Yes,\n"
        "\"Participant 2\",Bo,\"Submitted for grading\",,10.00,No,\n";
    write_file(scratch_path("roster.csv"), replace_once(sheet, "?", ""));
    CommandResult result = shell("put 'd/Minji Kim_1_assignsubmission_file/07-fit.cu' "
                                 "d/Bo_2_assignsubmission_file_07-fit.cu; " TO_UPLOAD "d");
    assert_file("out.csv", replace_once(sheet, "?", "0"));
    assert_contains(result.out, "Late (1):\n  Minji Kim_1\n");
    assert_contains(result.out, "Bo_2: Moodle has locked");
}

Test(gradebooks, moodles_export_goes_by_names_as_a_mac_spells_them) {
    write_file(scratch_path("roster.csv"),
               "First name;Last name;ID number;Assignment: HW (Real);Course total (Real)\n"
               "민지;김;2;-;-\nJosé;Núñez;1;-;-\nJo;Lee;3;-;-\nJo;Lee;4;-;-\n=1+1;x;5;2,50;-\n");
    CommandResult result = shell(
        "put d/\u1100\u1175\u11b7\u1106\u1175\u11ab\u110c\u1175_1_assignsubmission_file_07-fit.cu "
        "'d/Jose\u0301 Nu\u0301n\u0303ez_2_assignsubmission_file_07-fit.cu' "
        "'d/Jo Lee_3_assignsubmission_file_07-fit.cu'; " TO_UPLOAD "d");
    assert_file(
        "out.csv",
        "\ufeffFirst name;Last name;ID number;Assignment: HW (Real);Course total (Real)\n"
        "민지;김;2;0;-\nJosé;Núñez;1;0;-\nJo;Lee;3;-;-\nJo;Lee;4;-;-\n\"'=1+1\";x;5;2,50;-\n");
    assert_contains(result.out, "without a mark (1):\n  Jo Lee_3\n");
}

Test(gradebooks, blackboards_export_comes_back_in_its_own_form) {
    const char *export =
        "\ufeff\"Last Name\",\"First Name\",\"Username\",\"Total [Total Pts: up to 20 Score] |1\","
        "\"HW 1 [Total Pts: 10 Score] |2\",\"HW 12 [Total Pts: 10 Score] |3\"\r\n"
        "\"김\",\"민지\",\"mkim\",\"\",\"\",%s\r\n\"Kim\",\"Mo\",\"m.kim\",\"\",\"\",\"\"\r\n";
    const char *forms[] = {"cat", "tr , '\\t' | iconv -f UTF-8 -t UTF-16LE"};
    write_file(scratch_path("before"), replace_once(export, "%s", "\"Needs Grading\""));
    write_file(scratch_path("after"), replace_once(export, "%s", "0"));
    for (int i = 0; i < 2; i++) {
        CommandResult result = shell(
            format_text("put 'd/HW 12_mkim_attempt_2026-03-03-00-00-01_07-fit.cu'; rm -f out.csv; "
                        "(%s) <before >roster.csv; " TO_UPLOAD
                        "--column 'HW 12' --due 2026-03-02 d; (%s) <after | cmp - out.csv",
                        forms[i], forms[i]));
        assert_status(result, 0);
        assert_contains(result.out, "Late (1):\n  mkim\n");
    }
}

Test(gradebooks, a_roster_that_has_been_through_a_spreadsheet_is_read) {
    const char *sheet = "Spring;;;;\r;;;;\rHW (8);;ID;Student;Section\r10,00;;;\u00a0Points "
                        "Possible;\r?;;4711.0;\xb1\xe8;A\r";
    write_file(scratch_path("roster.csv"), replace_once(sheet, "?", ""));
    assert_lacks(shell("put d/kim_4711_6_07-fit.cu; " TO_UPLOAD "d").out, "Handed in nothing");
    assert_file("out.csv", replace_once(sheet, "?", "0"));
}

Test(gradebooks, a_plain_list_gets_a_column) {
    write_file(scratch_path("roster.csv"),
               "Our class\nname,학번\nAnn Lee,20260001\nBo,20260002\nCy,20260003");
    shell("put d/ann_lee/07-fit.cu d/20260002_bo/07-fit.cu; " TO_UPLOAD "d; " TO_UPLOAD "d");
    assert_file("out.csv", "\ufeffOur class\nname,학번,\"CUDA homework\"\nAnn "
                           "Lee,20260001,0\nBo,20260002,0\nCy,20260003,");
}

Test(gradebooks, a_run_of_some_students_needs_update) {
    write_file(scratch_path("roster.csv"), canvas_with("", ""));
    write_file(scratch_path("out.csv"), canvas_with("20", "21"));
    CommandResult result = shell("put d/kim_4712_1_07-fit.cu; " TO_HOMEWORK_2 "--only 07-fit d");
    assert_status(result, 2);
    assert_contains(result.err, "Add --update");
    assert_contains(shell(TO_HOMEWORK_2 "--update d").err, "Name the assignment with --only");
    assert_file("out.csv", canvas_with("20", "21"));
    assert_contains(shell(TO_HOMEWORK_2 "--only 07-fit --update d").out, "kim_4712: from 21 to 0");
    assert_file("out.csv", canvas_with("20", "0"));
}

Test(gradebooks, what_is_not_graded_keeps_its_mark) {
    write_file(scratch_path("roster.csv"), canvas_with("", ""));
    write_file(scratch_path("out.csv"), canvas_with("20", "21"));
    const char *scores = "student,07-fit,total,max\n\"a_4711\",8,8,10\n\"b_4712\",9,9,10\n";
    write_file(scratch_path("g.csv"), scores);
    assert_status(shell("put d/a_4711_1_07-fit.cu.bak d/b_4712_2_07-fit.cu.bak; " TO_HOMEWORK_2
                        "--only 07-fit --csv g.csv d"),
                  3);
    assert_file("out.csv", canvas_with("20", "21"));
    assert_file("g.csv", scores);
}

Test(gradebooks, the_roster_itself_is_replaced_whole_or_not_at_all) {
    write_file(scratch_path("roster.csv"), canvas_with("", "3"));
    const char *run =
        "grade --only 07-fit --column 'Homework 2' --roster roster.csv --gradebook ./roster.csv d";
    CommandResult full =
        shell(format_text("put d/mkim/07-fit.cu; (ulimit -f 0; %s 2>&1; echo $?) | cat", run));
    assert_contains(full.out, "cannot write");
    assert_contains(full.out, "\n3\n");
    assert_file("roster.csv", canvas_with("", "3"));
    assert_status(shell(run), 1);
    assert_file("roster.csv", canvas_with("0", "3"));
}

Test(gradebooks, update_changes_only_those_rows_of_a_csv) {
    const char *old = "student,07-fit,total,max\n\"'=ann\",7,7,10\n\"\u1100\u1175\u11b7\",8,8,"
                      "10\n\"cy\",9,9,10\n";
    write_file(scratch_path("g.csv"), old);
    shell("put d/김/07-fit.cu d/dan/07-fit.cu =ann/08-relay.cu; grade --csv g.csv --update d; "
          "grade --csv g.csv --update ./=ann/08-relay.cu");
    assert_file("g.csv", "student,07-fit,08-relay,total,max\n\"'=ann\",7,0,7,20\n"
                         "\"\u1100\u1175\u11b7\",0,,0,10\n\"cy\",9,,9,10\n\"dan\",0,,0,10\n");

    write_file(scratch_path("g.csv"), old);
    assert_contains(shell("grade --csv g.csv d/김").err, "is kept as g.csv.~1~");
    assert_file("g.csv.~1~", old);
    assert_file("g.csv", "student,07-fit,total,max\n\"김\",0,0,10\n");
}

Test(gradebooks, bad_usage_is_refused_before_any_grading) {
    static const char *const trials[][2] = {
        {"--gradebook out.csv", "add --roster"},
        {"--update", "needs --csv or --gradebook"},
        {"--roster roster.csv --csv ./roster.csv", "would overwrite the other"},
        {"--csv roster.csv --update", "lacks the columns"},
        {"--roster roster.csv --gradebook out.csv", "nobody who handed in is on the roster"},
        {"--roster book.xlsx", "as CSV"},
        {"--roster open.csv", "a quote in row 2 is never closed"},
        {"--feedback roster.csv", "cannot write in"},
        {"--due tomorrow", "--due takes a time"}};
    write_file(scratch_path("roster.csv"), canvas_with("", ""));
    shell(
        "put d/zed/07-fit.cu; printf 'PK\\3\\4\\0' >book.xlsx; printf 'name\\n\"Ann\\n' >open.csv");
    for (size_t i = 0; i < sizeof trials / sizeof *trials; i++) {
        CommandResult result = shell(format_text("grade %s d", trials[i][0]));
        assert_status(result, 2);
        assert_contains(result.err, trials[i][1]);
    }
}
