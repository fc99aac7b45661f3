#!/bin/sh
# library.sh cflags|flags NAME
# Prints the flags that compile against a library of dependencies.txt (cflags), or that compile and
# link (flags), quoted for the shell. Prints nothing and fails if the library is missing. It searches
# build/deps (where `make deps` unpacks libraries without root), pkg-config, and the default paths.

mode=$1 name=$2
unpacked=build/deps

header=$(awk -v name="$name" '$1 == "library" && $2 == name { print $4 }' common/make/dependencies.txt)
: "${header:?add $name to common/make/dependencies.txt}"
module=$name
pkg-config --exists "$module" 2>/dev/null || module=lib$name

# With an rpath, the program starts without LD_LIBRARY_PATH. DT_RPATH is used instead of DT_RUNPATH,
# because it also applies to the libraries that this library needs.
rpath() {
    printf -- "-Xlinker --disable-new-dtags -Xlinker -rpath -Xlinker '%s' " "$(echo "$1" | sed "s/'/'\\\\''/g")"
}

if [ -e "$unpacked/lib/lib$name.so" ]; then
    cflags="-I$unpacked/include -I$unpacked/include/stb"
    libs="-L$unpacked/lib -l$name $(rpath "$PWD/$unpacked/lib")"
elif pkg-config --exists "$module" 2>/dev/null; then
    cflags=$(pkg-config --cflags-only-I "$module")
    folder=$(pkg-config --libs-only-L "$module" | xargs -n 1 2>/dev/null | sed -n '1s/^-L//p')
    libs="$(pkg-config --libs-only-L --libs-only-l "$module") ${folder:+$(rpath "$folder")}"
else
    cflags=$([ "$name" != stb ] || echo -I/usr/include/stb)
    libs=-l$name
fi

echo "#include <$header>" | eval "${CC:-cc} $cflags -DPCRE2_CODE_UNIT_WIDTH=8 -E -x c -" >/dev/null 2>&1 || exit 1
# Empty output means that the library is missing, so -I. stands in for no flags.
if [ "$mode" = cflags ]; then echo "${cflags:--I.}"; else echo "$cflags $libs"; fi
