#!/bin/sh
# Times the grader on generated classes. Usage: grader.sh STUDENTS [LIST]
# With a list of exercises it grades one class; without, the three that docs/grader.md has figures for.
set -eu

students=$1 exercises=${2:-}
case $students in '' | 0* | *[!0-9]*) echo "error: STUDENTS is a whole number from 1" >&2 && exit 2 ;; esac
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM HUP

# Every file differs, in its code too, so that no cache could save anything.
measure() {
    names=$(build/grader/grade --list --only "$2" | cut -d ' ' -f 1)
    rm -rf "$work/class"
    for student in $(seq "$1"); do
        mkdir -p "$work/class/student$student"
        for name in $names; do
            { cat "tests/exercises/$name/solution.cu" && echo "int student_number = $student;"; } \
                >"$work/class/student$student/$name.cu"
        done
    done
    start=$(date +%s.%N)
    if ! build/grader/grade-bench --only "$2" --budget 1000000 --json "$work/results.json" \
        --csv "$work/grades.csv" "$work/class" >"$work/output" 2>"$work/errors"; then
        echo "error: not every student got full marks" >&2
        grep -hv -e '^  pass' -e '^graded' "$work/errors" "$work/output" | head -n 20 >&2
        exit 1
    fi
    seconds=$(echo "$start $(date +%s.%N)" | awk '{ printf "%.1f", $2 - $1 }')
    grep 'No sandbox' "$work/errors" || true
    awk -v class="$1 $seconds $2" '$1 == "used" { split(class, c, " ")
        printf "%8d %8.1f %8.1f %10.1f  %s\n", c[1], c[2], $2, $3, c[3] }' "$work/errors"
}

echo "cores = $(nproc)"
echo "students   wall s    CPU s  grader MB  exercises"
measure "$students" "${exercises:-03-any-size,07-fit,08-overlap}"
[ -z "$exercises" ] || exit 0
measure "$students" 01-reverse
few=$seconds
measure $((10 * students)) 01-reverse
echo "$seconds $few" | awk '{ printf "ten times the students took %.1f times as long\n", $1 / $2 }'
