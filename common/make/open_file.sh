#!/bin/sh
# open_file.sh check|debug FILE: builds the program that FILE is a part of with the simulator's checks,
# and runs it, in gdb for `debug`. The editor's tasks call this from the top of the repository.
set -eu

action=$1 file=$(realpath --relative-base=. "$2")
name=$(basename "$file" .cu) number=$(echo "$file" | sed -n 's,^\(step\|docs/projects/\)\([0-9][0-9]\)-.*,\2,p')
export BACKEND=sim

fail() {
    echo "error: $*" >&2
    exit 2
}

case $file in
homework/*.cu)
    [ "$action" = check ] || exec make -s try EX="$name" GDB=1
    # The grader names an answer without its folder.
    make -s try EX="$name" 2>&1 | sed -E 's,^([^/: ]+:[0-9]+:),homework/\1,'
    exit
    ;;
*/exercises/*.cu) fail "this is a starter. Run \`make homework\`, and open homework/$name.cu." ;;
step*/labs/*.cu) program=build/check/lab$number-$name ;;
step*/*) program=build/check/step$number ;;
docs/projects/*/*) program=build/check/project$number ;;
docs/examples/*.cu) program=build/check/example-$name ;;
*.cu) program=build/check/open-file ;;
*) fail "$file is not a CUDA program. Open its .cu file." ;;
esac

if [ "$program" = build/check/open-file ]; then
    make -s -j"$(nproc)" cusimcc
    mkdir -p build/check
    case $file in -*) file=./$file ;; esac
    ./cusimcc -Icommon -Wall "$file" -o "$program"
else
    make -s -j"$(nproc)" "$program"
fi

# A step's default size is too large for the checks.
case $file in step*) size=$(sh common/make/small_size.sh "$program") ;; *) size= ;; esac
# shellcheck disable=SC2086  # a list of words
case $action in
check) exec "$program" $size ;;
debug) exec gdb -q -ex 'break main' -ex run --args "$program" $size ;;
esac
