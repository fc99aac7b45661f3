#include "student.h"

#include <string.h>

enum { LONGEST_NOTES = 4000 };

Total total_of(const Student *student) {
    Total total = {0};
    for (size_t e = 0; e < exercise_count; e++) {
        if (!student->is_assigned[e]) continue;
        total.score += score_of(student->results[e]);
        total.maximum += exercises[e].points;
        if (!is_graded(student->results[e])) total.ungraded += exercises[e].points;
    }
    return total;
}

size_t count_ungraded(const Cohort *cohort) {
    size_t count = 0;
    for (size_t s = 0; s < cohort->count; s++)
        for (size_t e = 0; e < exercise_count; e++)
            count +=
                cohort->students[s].is_assigned[e] && !is_graded(cohort->students[s].results[e]);
    return count;
}

void add_note(Student *student, const char *note) {
    if (strlen(student->notes) < LONGEST_NOTES)
        student->notes = format("%s%s\n", student->notes, printable(note, false));
}
