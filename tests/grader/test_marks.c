// Which column gets the marks, how they are scaled, and what a second run changes.
#include "classes.h"

TestSuite(marks, .timeout = 300);

#define CANVAS_TITLES                                                                              \
    "Student,ID,SIS Login ID,Quiz 1 (551),Homework 2 (555),Current Score\n"                        \
    "    Points Possible,,,10.00,10.00,(read only)\n"
#define MOODLE_NAMES "First name,Last name,Email address,"
#define WORKSHEET_TITLES "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed\n"

static void set_roster(const char *text) {
    write_file(scratch_path("roster.csv"), text);
}

static void put_right_answer(const char *name) {
    write_file(scratch_path(format_text("d/%s01-reverse.cu", name)), solution_of("01-reverse"));
}

// In each of these, something suggests one column: a name, an empty column, or the points.
Test(marks, one_of_several_columns_is_never_guessed) {
    static const char *const trials[][3] = {
        {CANVAS_TITLES "Ada,101,ada,,,\n", "'Quiz 1/ada_101_1_07-fit.cu'", "Homework 2 (555)"},
        {CANVAS_TITLES "Ada,101,ada,4.00,,\n", "d/ada_101_1_07-fit.cu", "Quiz 1 (551)"},
        {"Student,ID,Homework 1 (1),Final exam (2)\nPoints Possible,,10,100\nAda,101,7,\n",
         "d/ada_101_1_07-fit.cu", "Final exam (2)"},
        {"Student,ID,07-fit (1),Essay (2)\nPoints Possible,,10,100\nAda,101,,\n",
         "d/ada_101_1_07-fit.cu", "07-fit (1)"},
        {MOODLE_NAMES
         "CUDA 1 (Real),Assignment: Essay (Real),Course total (Real)\nAda,Orr,,-,-,-\n",
         "'d/Ada Orr_1_assignsubmission_file_07-fit.cu'", "CUDA 1 (Real)"}};
    for (size_t i = 0; i < sizeof trials / sizeof *trials; i++) {
        set_roster(trials[i][0]);
        for (int updates = 0; updates < 2; updates++) {
            CommandResult result = shell(format_text("rm -rf d; put %1$s; " TO_UPLOAD
                                                     "--only 07-fit %2$s \"$(dirname %1$s)\"",
                                                     trials[i][1], updates ? "--update" : ""));
            assert_status(result, 2);
            assert_contains(result.err, format_text("--column '%s'", trials[i][2]));
            assert_lacks(result.err, "total");
            cr_assert_str_empty(result.out, "it graded before it asked");
            assert_status(shell("test ! -e out.csv"), 0);
        }
    }
}

Test(marks, a_column_is_named_by_its_title_or_its_name) {
    set_roster(CANVAS_TITLES "Ada,101,ada,,,\n");
    assert_contains(shell("put d/ada_101_1_07-fit.cu; " TO_UPLOAD "--column Homework d").err,
                    "no column is called \"Homework\"");
    assert_contains(shell(TO_UPLOAD "--column ID d").err, "names or IDs, not marks");
    shell(TO_UPLOAD "--column 'homework 2' d");
    assert_file("out.csv", CANVAS_TITLES "Ada,101,ada,,0,\n");
    shell("rm out.csv; " TO_UPLOAD "--column 'Quiz 1 (551)' d");
    assert_file("out.csv", CANVAS_TITLES "Ada,101,ada,0,,\n");
}

Test(marks, a_manual_item_of_moodle_can_take_them) {
    const char *export = MOODLE_NAMES "CUDA 1 (Real),CUDA 1 (Feedback),Course total (Real)\n"
                                      "Ada,Orr,ada@example.org,?,,-\n";
    set_roster(replace_once(export, "?", "-"));
    shell("put 'd/Ada Orr_1_assignsubmission_file_07-fit.cu'; " TO_UPLOAD "d");
    assert_file("out.csv", replace_once(export, "?", "0"));
}

Test(marks, update_keeps_what_was_changed_in_the_lms) {
    write_file(scratch_path("out.csv"), CANVAS_TITLES "Ada,101,ada,4.00,10,\nBo,102,bo,7.00,,\n"
                                                      "Cy,103,cy,8.00,10,\nDi,104,di,8.00,,\n"
                                                      "Ed,105,ed,8.00,6,\nFay,106,fay,3.00,5,\n");
    const char *fresh =
        CANVAS_TITLES "Fay,106,fay,,#,\nAda,101,ada,9.00,10.00,\nBo,102,bo,7.00,?,\n"
                      "Cy,103,cy,8.00,0.00,\nDi,104,di,8.00,EX,\n";
    set_roster(replace_once(replace_once(fresh, "?", ""), "#", ""));
    CommandResult result =
        shell("put d/bo_LATE_102_1_07-fit.cu d/di_LATE_104_2_07-fit.cu; " TO_UPLOAD
              "--only 07-fit --update --column 'Homework 2' d");
    assert_file("out.csv", replace_once(replace_once(fresh, "?", "0"), "#", "5"));
    assert_contains(result.out, "di_104: the roster has EX");
    assert_contains(read_file(scratch_path("out.csv.~1~")), "Ed,105,ed,8.00,6,");
}

// Moodle refuses a file that was downloaded before the latest change of any of its marks.
Test(marks, update_has_the_time_stamp_of_the_new_export) {
    const char *titles = MOODLE_NAMES "Assignment: HW1 (Real),Course total (Real),"
                                      "Last downloaded from this course\n";
    write_file(
        scratch_path("out.csv"),
        format_text("%sAda,Orr,a@x.org,10,-,1772500000\nBo,Vik,b@x.org,-,-,1772500000\n", titles));
    const char *fresh =
        "%sAda,Orr,a@x.org,10.00,10.00,1772600000\nBo,Vik,b@x.org,%s,-,1772600000\n";
    set_roster(format_text(fresh, titles, "-"));
    CommandResult result = shell("put 'd/Bo Vik_2_assignsubmission_file_07-fit.cu'; " TO_UPLOAD
                                 "--only 07-fit --update d");
    assert_file("out.csv", format_text(fresh, titles, "0"));
    assert_contains(result.out, "unscaled (out of 10)");
}

Test(marks, updates_that_run_together_lose_no_row) {
    set_roster("name,grade\ns1,\ns2,\ns3,\ns4,\ns5,\ns6,\n");
    shell("for s in s1 s2 s3 s4 s5 s6; do put $s/$s/07-fit.cu; " TO_UPLOAD
          "--only 07-fit --csv g.csv --update $s & done; wait");
    assert_file("out.csv", "name,grade\ns1,0\ns2,0\ns3,0\ns4,0\ns5,0\ns6,0\n");
    cr_assert_str_eq(shell("grep -c ',0,0,10' g.csv").out, "6\n");
}

Test(marks, full_marks_are_the_maximum_however_it_is_written) {
    static const char *const trials[][3] = {
        {"Student,ID,HW (5)\nPoints Possible,,\"1,000.00\"\nAda,101,?\n", "ada_101_1_", "1000"},
        {"Student;ID;HW (5)\nPoints Possible;;1.000,00\nAda;101;?\n", "ada_101_1_", "1000"},
        {"Last Name,First Name,Username,\"HW [Total Pts: 1,000 Score] |2\"\nOrr,Ada,ada,?\n",
         "HW_ada_attempt_2026-03-03-00-00-01_", "1000"},
        {"\ufeffID,Vollständiger Name,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,"
         "Zuletzt geändert (Abgabe)\nTeilnehmer/in4711,Ada Orr,Zur Bewertung "
         "abgegeben,?,\"100,00\","
         "Ja,\"Montag, 2. März 2026, 14:05\"\n",
         "Ada Orr_4711_assignsubmission_file_", "100"},
        {"\ufeffIdentifiant;Nom complet;Statut;Note;Note maximale;La note peut être modifiée;"
         "Dernière modification\nParticipant4711;Ada Orr;Remis pour évaluation;?;20,00;Oui;-\n",
         "Ada Orr_4711_assignsubmission_file_", "20"}};
    for (size_t i = 0; i < sizeof trials / sizeof *trials; i++) {
        shell("rm -rf d out.csv");
        put_right_answer(trials[i][1]);
        set_roster(replace_once(trials[i][0], "?", ""));
        assert_status(shell(TO_UPLOAD "--only 01-reverse d"), 0);
        assert_file("out.csv", replace_once(trials[i][0], "?", trials[i][2]));
    }
}

Test(marks, a_maximum_that_cannot_be_read_stops_the_run) {
    const char *const maxima[][2] = {{"ten", "not a number"}, {"\"1,250\"", "may mean"}};
    for (int i = 0; i < 2; i++) {
        set_roster(format_text("Student,ID,HW (5)\nPoints Possible,,%s\nAda,101,\n", maxima[i][0]));
        CommandResult result = shell("put d/ada_101_1_07-fit.cu; " TO_UPLOAD "--only 07-fit d");
        assert_status(result, 2);
        assert_contains(result.err, maxima[i][1]);
    }
}

Test(marks, a_draft_is_reported) {
    set_roster(WORKSHEET_TITLES "Participant 1,Ada,Draft (not submitted),,10.00,Yes\n"
                                "Participant 2,Bo,Submitted for grading,,10.00,Yes\n");
    assert_contains(shell("put d/Ada_1_assignsubmission_file_07-fit.cu "
                          "d/Bo_2_assignsubmission_file_07-fit.cu; " TO_UPLOAD "d")
                        .out,
                    "a draft that was never submitted (1):\n  Ada_1");
}

Test(marks, the_family_name_may_come_first_or_last) {
    set_roster("name,grade\nMinji Kim,\n\"Park, Su Jin\",\n");
    shell("put 'd/Kim Minji/07-fit.cu' 'd/Su Jin Park/07-fit.cu'; " TO_UPLOAD "d");
    assert_file("out.csv", "name,grade\nMinji Kim,0\n\"Park, Su Jin\",0\n");
}

// Canvas adds a number to the second upload of a name, and a UUID to later ones.
Test(marks, a_header_that_canvas_renamed_is_found) {
    write_file(scratch_path("d/ada_101_1_01-reverse.cu"),
               format_text("#include \"my_utils.h\"\n%s", solution_of("01-reverse")));
    assert_status(shell("put d/ada_101_2_my_utils-3f2b8c1e-7a4d-4e6b-9c10-5d2e8f7a6b34.h; grade d"),
                  0);
}
