#!/bin/sh
# pack.sh handout LIST          writes build/handout.tar.gz
# pack.sh gradescope LIST SEED  writes build/gradescope.zip
# Neither holds a solution or a known answer, and the handout holds no hidden check.
# An empty LIST means every exercise.
set -eu
export LC_ALL=C

kind=$1 exercises=${2:-} seed=${3:-1}
output=${PACK_FOLDER:-$PWD/build}
listing=$(build/grader/grade --list --seed "$seed" ${exercises:+--only "$exercises"})
names=$(echo "$listing" | cut -d ' ' -f 1)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
stage=$work/stage

fail() {
    printf 'error: %s. Nothing was packed.\n' "$1" >&2
    exit 1
}

# Sets `folder` and `starter` to an exercise's files, and `packed_starter` to the starter's place in the archive.
locate() {
    chapter=$(find "step${1%%-*}"-* "docs/projects/${1%%-*}"-* -prune -type d 2>/dev/null | head -n 1)
    packed_starter=${chapter:-step${1%%-*}}/exercises/$1.cu
    folder=tests/exercises/$1 starter=$packed_starter
    [ -e "$folder/exercise.ini" ] || folder=build/grader/private/$1 starter=build/grader/starters/$1.cu
}

# grade_in FOLDER FILE...
grade_in() {
    (cd "$work/$1" && shift && GRADE_TRUST_ANSWERS=1 "$OLDPWD/build/grader/grade" --seed "$seed" "$@") >"$work/report"
}

# With the archive's seed, each solution must get full marks, and each starter must get less.
check_exercises() {
    for name in $names; do
        locate "$name"
        [ -e "$folder/solution.cu" ] || continue # a handout has none
        for answer in solution starter; do
            mkdir -p "$work/$answer"
            cp -RL --no-preserve=mode "$folder/" "$work/$answer/$name" # with any headers that the answer includes
        done
        cp "$folder/solution.cu" "$work/solution/$name/$name.cu"
        cp "$starter" "$work/starter/$name/$name.cu"
        set -- "$@" "$name/$name.cu"
    done
    [ $# != 0 ] || return 0
    echo "Grading each solution and starter with seed $seed" >&2
    grade_in solution "$@" || { awk -v RS= '/FAIL|: 0\/|not graded/' "$work/report" >&2 && fail "a solution does not get full marks with seed $seed"; }
    grade_in starter "$@" || [ $? = 1 ] || { awk -v RS= '/not graded/' "$work/report" >&2 && fail "a starter was not graded"; }
    solved=$(sed -n 's,^\([^ ]*\): \([0-9]*\)/\2  .*,\1,p' "$work/report" | xargs)
    [ -z "$solved" ] || fail "the starter of $solved gets full marks with seed $seed, so students have nothing to do"
}

# Lists the course's files without the starters, and without any folder that has an exercise.ini.
list_candidates() {
    sh common/make/sources.sh | awk '
        { files[NR] = $0 }
        sub(/exercise\.ini$/, "") { folders[$0] }
        END {
            for (i = 1; i <= NR; i++) {
                wanted = files[i] !~ /\/exercises\/|^tests\/grader\/(solutions|answers)\//
                for (folder in folders) if (index(files[i], folder) == 1) wanted = 0
                if (wanted) print files[i]
            }
        }'
}

# Without git, as in a tarball, the course's files are recognized by their folders and extensions.
list_tracked() {
    if git ls-files --error-unmatch Makefile >/dev/null 2>&1; then
        git ls-files -z | tr '\0' '\n'
        return
    fi
    echo "note: git does not track this folder, so files are chosen by their kinds. Look through the archive." >&2
    grep -E '^[^/]*$|^\.|^(common|tests|docs)/|^step[^/]*/(README\.md|main\.cu|labs/)' "$work/candidates" |
        grep -Eiv -e '\.(bak|orig|rej|old|log|o|zip|gz|tar|7z|pdf|docx?|xlsx?|pptx?|od[tsp]|hwpx?)$' \
            -e '^[^./][^/]*/[^/]*\.(csv|json)$'
}

copy() {
    mkdir -p "$(dirname "$2")"
    cp -L "$1" "$2"
}

# Writes exercise.ini and harness.cu without their hidden checks, and sets `includes` to match.
remove_hidden_checks() {
    ini=$course/tests/exercises/$1/exercise.ini harness=$course/tests/exercises/$1/harness.cu
    : >"$work/hidden"
    build/grader/grade --text "$folder/exercise.ini" | awk -v names="$work/hidden" -f common/grader/tools/hidden.awk >"$work/ini"
    [ -s "$work/hidden" ] || return 0
    cp "$work/ini" "$ini"
    build/grader/grade --text "$folder/harness.cu" | sed '\,^[[:blank:]]*// BEGIN HIDDEN,,\,^[[:blank:]]*// END HIDDEN,d' >"$harness"
    includes=$work/includes
    # An unused function is the code of a hidden check that was left outside the marks.
    if grep -HnFf "$work/hidden" "$harness" >&2 || ! build/cusim/bin/cusimcc -Xcompiler -Werror=unused-function -Icommon \
        -Icommon/grader/harness -I"$folder" -MMD -MP -MF "$includes" -c "$harness" -o "$work/harness.o"; then
        fail "in $1/harness.cu, put each hidden check's code and its line of harness_checks between // BEGIN HIDDEN and // END HIDDEN"
    fi
}

# Copies only what grading needs, because any other file in the folder might be an answer. The compiler
# has listed the files that the harness includes. A private exercise becomes one of the course's.
copy_exercise() {
    locate "$1"
    copy "$starter" "$course/$packed_starter"
    for file in exercise.ini harness.cu; do copy "$folder/$file" "$course/tests/exercises/$1/$file"; done
    includes=build/grader/check/$1.d
    [ "$kind" != handout ] || remove_hidden_checks "$1"
    sed -n -e 's/\\ / /g' -e 's/:$//p' "$includes" |
        xargs -r -d '\n' realpath -ms --relative-to=. | while IFS= read -r file; do
        case $file in
        */solution.cu) fail "the harness of $1 includes a solution" ;;
        tests/exercises/*) copy "$file" "$course/$file" ;;
        build/grader/private/*) copy "$file" "$course/tests/exercises/${file#build/grader/private/}" ;;
        esac
    done
}

copy_course() {
    mkdir -p "$course"
    list_candidates >"$work/candidates"
    list_tracked | sort >"$work/tracked"
    comm -23 "$work/candidates" "$work/tracked" | sed 's/^/note: not tracked, so left out: /' >&2
    comm -12 "$work/candidates" "$work/tracked" |
        tar --create --verbatim-files-from --files-from - | tar --extract --directory "$course"
    for name in $names; do copy_exercise "$name"; done
}

check_exercises
case $kind in
handout)
    course=$stage/cuda-c-tutorial
    copy_course
    if [ -n "$exercises" ]; then
        echo "$names" | paste -s -d , >"$course/tests/grader/assignment.txt"
        rm -f "$course"/tests/grader/test_*.c "$course"/tests/book/test_*.c # they need every exercise
    fi
    sed -i '\,^/homework/$,d' "$course/.gitignore" # a student commits that folder
    archive=$output/handout.tar.gz
    tar --create --gzip --owner 0 --group 0 --mode a+rX --file "$archive" --directory "$stage" cuda-c-tutorial
    ;;
gradescope)
    command -v zip >/dev/null || fail "this needs zip (sudo apt install zip)"
    course=$stage/course
    copy_course
    cp common/grader/gradescope/setup.sh common/grader/gradescope/run_autograder "$stage"
    echo "$names" | paste -s -d , >"$stage/exercises"
    echo "$seed" >"$stage/seed"
    archive=$output/gradescope.zip
    rm -f "$archive"
    (cd "$stage" && zip --quiet --recurse-paths "$archive" .)
    ;;
esac
echo "${archive#"$PWD/"}: $(echo "$listing" | awk '{ points += $5 } END { print NR " exercises, " points " points" }')"
