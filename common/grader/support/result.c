#include "result.h"

int score_of(const json_t *result_or_check) {
    return (int)json_integer_value(json_object_get(result_or_check, "score"));
}

json_t *zero_result(const Exercise *exercise, const char *problem) {
    json_t *checks = json_array();
    problem = printable(problem, true);
    for (int i = 0; i < exercise->check_count; i++)
        json_array_append_new(checks, json_pack("{si ss}", "score", 0, "why", problem));
    return json_pack("{si so ss}", "score", 0, "checks", checks, "problem", problem);
}

json_t *ungraded_result(const Exercise *exercise, const char *why) {
    json_t *result = zero_result(exercise, format("Not graded: %s.", why));
    json_object_set_new(result, "not_graded", json_true());
    return result;
}

bool is_graded(const json_t *result) {
    return result && !json_object_get(result, "not_graded");
}
