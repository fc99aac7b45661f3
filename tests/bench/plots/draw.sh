#!/bin/sh
# draw.sh CSV FOLDER: draws each plot for which the file has a GPU's rows.
set -eu

csv=$1
folder=$2
here=$(dirname "$0")

fail() {
    echo "error: $1" >&2
    exit 1
}

has_rows_of() {
    for group in "$@"; do
        grep -q "^gpu,$group," "$csv" || return
    done
}

# draw NAME GROUP...
draw() {
    name=$1
    shift
    if has_rows_of "$@"; then
        BENCH_CSV=$renamed gnuplot "$here/style.gp" "$here/$name.gp" >"$folder/$name.svg"
        echo "$folder/$name.svg"
    else
        echo "$name.svg is left out: it needs a GPU's run of: $*"
    fi
}

command -v gnuplot >/dev/null || fail "the plots need gnuplot. Run: sudo apt install gnuplot-nox"
[ -f "$csv" ] || fail "there is no $csv. Run: make bench"
# Two rows had other names before version 2.1.
renamed=$(mktemp)
trap 'rm -f "$renamed"' EXIT
sed "s/,the link's floor,/,the copy-only time,/; s/,a thread an element,/,one thread per element,/" "$csv" >"$renamed"
grep -q '^gpu,' "$csv" ||
    fail "$csv has no GPU's times to draw. For the recorded run: make plots CSV=docs/plots/h100.csv"

mkdir -p "$folder"
draw ladder device host
draw time-vs-size sizes
draw roofline fmas
draw chunks-and-streams chunks host
draw fmas fmas

grep -o '^gpu,project[0-9]*,' "$csv" | cut -d, -f2 | uniq | while read -r project; do
    BENCH_CSV=$renamed gnuplot -e "group = '$project'" "$here/style.gp" "$here/project.gp" >"$folder/$project.svg"
    echo "$folder/$project.svg"
done
