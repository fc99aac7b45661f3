#!/bin/sh
# install.sh install ROOT PROGRAM...   puts the programs, cusimcc and the headers under ROOT
# install.sh uninstall ROOT            removes exactly those files, by the list that install left
set -eu

action=$1 root=$2
shift 2
list=$root/lib/cusim/installed-files

# put MODE FILE PATH
put() {
    install -D -m "$1" "$2" "$root/$3"
    echo "$3" >>"$list"
}

remove_installed() {
    while read -r path; do
        rm -f "$root/$path"
    done <"$list"
    rm "$list"
    for folder in lib/cusim share/cusim include/cuda-c-tutorial; do
        [ ! -d "$root/$folder" ] || find "$root/$folder" -type d -empty -delete
    done
}

if [ "$action" = uninstall ]; then
    [ -f "$list" ] || { echo "error: nothing is installed under $root. Give the same PREFIX as to make install." >&2 && exit 1; }
    remove_installed
    echo "Removed from $root"
    exit
fi

[ ! -f "$list" ] || remove_installed
if ! mkdir -p "$root/lib/cusim" 2>/dev/null || [ ! -w "$root/lib/cusim" ]; then
    echo "error: cannot write under $root. Try: make install PREFIX=~/.local" >&2
    exit 1
fi
for program in "$@" build/cusim/bin/cusimcc; do
    put 755 "$program" "bin/${program##*/}"
done
for object in fast.o checks.o copiers.ld libcusim-fast.so libcusim-checks.so; do
    put 644 "build/cusim/lib/cusim/$object" "lib/cusim/$object"
done
find common/cusim/include -type f | while read -r header; do
    put 644 "$header" "lib/${header#common/}"
done
for file in common/cusim/cmake/*; do
    put 644 "$file" "share/cusim/${file##*/}"
done
for header in common/*.h common/project/*.h; do
    put 644 "$header" "include/cuda-c-tutorial/${header#common/}"
done
echo "Installed the steps, the projects and cusimcc in $root/bin, and common.h in $root/include/cuda-c-tutorial"
