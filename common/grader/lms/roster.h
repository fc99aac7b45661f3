/* The layout of a roster: an LMS's export of its gradebook, or a plain list of students. */
#ifndef GRADER_ROSTER_H
#define GRADER_ROSTER_H

#include <jansson.h>

#include "table.h"

/** Patterns for has_title(). Columns with other titles are found by their position. */
#define FIRST_NAME_TITLES "firstname|givenname|vorname|이름"
#define NAME_TITLES                                                                                \
    "^(" FIRST_NAME_TITLES "|lastname|surname|familyname|nachname|성|"                            \
    "student|name|studentname|fullname|성명)$"
#define ID_TITLES                                                                                  \
    "^(id|identifier|username|studentid|idnumber|sisuserid|sisloginid|login|email|emailaddress|"   \
    "학번|아이디)$"
#define MARK_TITLES "^(grade|score|marks?|points|성적|점수|cudahomework)$"

/** Blackboard's `Homework 2 [Total Pts: 10 Score] |555`: the name, the points and the ID. */
#define BLACKBOARD_TITLE "^(.*[^ ]) *\\[[^]:]*: *([^]]*)\\] *(\\|[0-9]+)?$"

/** Moodle's title for the sum of a course's marks, in several languages. */
#define MOODLE_TOTAL "(total|totaal|gesamt|summe|итог|합계|총점|合計|总).* \\(.*\\)$"

typedef enum {
    PLAIN_LIST,
    CANVAS_EXPORT,
    BLACKBOARD_EXPORT,
    MOODLE_EXPORT,
    MOODLE_WORKSHEET
} RosterFormat;

/** A column for marks. */
typedef struct {
    int index;
    const char *name;    /**< Its title, without what the LMS adds. */
    const char *id;      /**< What identifies it in another export of the same course. */
    const char *maximum; /**< The points, as the export writes them. Empty if it has none. */
} Column;

typedef struct {
    const char *path;
    Table table;
    RosterFormat format;
    int width, header_row, first_row;
    int points_row;                   /**< Canvas's "Points Possible", or NOT_FOUND. */
    int id_column;                    /**< The LMS's own ID for each student, or NOT_FOUND. */
    int grade_column, maximum_column; /**< These four are in Moodle's worksheet, or NOT_FOUND. */
    int status_column, can_change_column;
    List folded_titles;
    Column *columns; /**< Set by find_mark_columns(). */
    size_t column_count;
    json_t *index; /**< Set by index_students(). */
} Roster;

/** Exits if the file is not a roster. */
Roster read_roster(const char *path);

const char *title_of(const Roster *roster, int column);

/** Whether the column's title, reduced by folded(), matches `pattern`. */
bool has_title(const Roster *roster, int column, const char *pattern);
int find_title(const Roster *roster, const char *pattern);

bool is_name_column(const Roster *roster, int column);

/** These are empty for a row that is not a student's, and the ID also if the roster has none. */
const char *student_name(const Roster *roster, int row);
const char *student_id(const Roster *roster, int row);

/** The cell's text, or "" if that is only the LMS's way to say that there is no mark. */
const char *mark_in(const Roster *roster, int row, int column);

#endif
