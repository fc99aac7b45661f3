#!/bin/sh
# library.sh cflags|flags NAME
# Prints the flags that compile against the library NAME (cflags), or compile and link (flags), quoted
# for the shell. Prints nothing and fails when the library is missing. It is looked for in build/deps,
# where `make deps` unpacks it without root, then by pkg-config, then where the compiler looks anyway.

mode=$1 name=$2
unpacked=build/deps

module=$name
case $name in
archive) header=archive.h module=libarchive ;;
utf8proc) header=utf8proc.h module=libutf8proc ;;
criterion) header=criterion/criterion.h ;;
stb) header=stb_image.h ;;
*) header=$name.h ;;
esac

# The program remembers the folder, so that it starts without LD_LIBRARY_PATH. The old kind of rpath
# is asked for because only it also serves the library's own libraries.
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

echo "#include <$header>" | eval "${CC:-cc} $cflags -E -x c -" >/dev/null 2>&1 || exit 1
# Never empty, which would mean that the library is missing.
if [ "$mode" = cflags ]; then echo "${cflags:--I.}"; else echo "$cflags $libs"; fi
