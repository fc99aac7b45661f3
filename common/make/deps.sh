#!/bin/sh
# Installs what dependencies.txt lists and this machine lacks, with apt, as root or through sudo.
# Without root it unpacks the libraries under build/deps, and names the programs that are missing.
set -eu

unpacked=build/deps

# missing library|program: prints the packages of that kind that this machine lacks.
missing() {
    grep "^$1 " common/make/dependencies.txt | while read -r kind name package _; do
        case $kind in
        library) sh common/make/library.sh flags "$name" ;;
        program) command -v "$name" ;;
        esac >/dev/null || echo "$package"
    done | xargs
}

name_packages_elsewhere() {
    cat >&2 <<MESSAGE
make deps: missing: $libraries. This system has no apt, so install them with its own tool:
  Fedora     sudo dnf install jansson-devel stb-devel libarchive-devel utf8proc-devel libseccomp-devel pcre2-devel
  Arch       sudo pacman -S jansson stb libarchive libutf8proc libseccomp pcre2, and criterion from the AUR
  Homebrew   brew install criterion jansson libarchive utf8proc libseccomp pcre2
Criterion's releases are at https://github.com/Snaipe/Criterion; add its lib/pkgconfig to PKG_CONFIG_PATH.
The steps need none of these: make step04 works now.
MESSAGE
}

# sudo may ask for a password only where someone can type it.
can_sudo() {
    command -v sudo >/dev/null || return
    sudo -n true 2>/dev/null && return
    [ -t 0 ] || return
    echo "sudo installs packages for the whole system. Without it (make deps SUDO=no) the libraries go under $unpacked."
    sudo -v
}

# install_packages PREFIX...: the prefix is `env`, or `sudo env`.
install_packages() {
    echo "Installing $libraries $programs"
    case " $programs " in *" curl "*) programs="$programs ca-certificates" ;; esac # only recommended
    # One unreachable source fails the update, though the packages may come from another.
    "$@" apt-get -qq update || true
    # shellcheck disable=SC2086  # lists of words; what is still missing is reported below
    "$@" DEBIAN_FRONTEND=noninteractive apt-get -qq -y --no-install-recommends install $libraries $programs || true
}

# Runs apt with its own package lists and cache, so that it does not need root.
private_apt() {
    apt-get -qq -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" -o Debug::NoLocking=1 "$@"
}

unpack_packages() {
    echo "Without root, these are unpacked under $unpacked: $libraries"
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    mkdir -p "$work/lists/partial" "$work/cache/archives/partial" "$work/root"
    private_apt update 2>"$work/update.log" || cat "$work/update.log" >&2
    # shellcheck disable=SC2086  # a list of words
    private_apt -y --no-install-recommends --download-only install $libraries
    for package in "$work"/cache/archives/*.deb; do
        dpkg-deb -x "$package" "$work/root"
    done
    mkdir -p "$unpacked/include" "$unpacked/lib"
    cp -R "$work/root/usr/include/." "$unpacked/include"
    # The links among the libraries are relative, so they still work when all are in one folder.
    find "$work/root" -name 'lib*.so*' -exec cp -Pf {} "$unpacked/lib" \;
    # A library that the system already has was not downloaded: point its link at the system's copy.
    for link in "$unpacked"/lib/*.so; do
        [ -e "$link" ] || ln -sf "$(${CC:-cc} -print-file-name="$(basename "$(readlink "$link")")")" "$link"
    done
}

if ! command -v "${CC%% *}" >/dev/null; then
    echo "make deps: there is no C compiler ($CC). Run: sudo apt install g++" >&2
    exit 1
fi

libraries=$(missing library) programs=$(missing program)
[ -n "$libraries$programs" ] || exit 0
if ! command -v apt-get >/dev/null; then
    [ -z "$libraries" ] || { name_packages_elsewhere && exit 1; }
elif [ "$(id -u)" = 0 ]; then
    install_packages env
elif [ "${SUDO:-}" != no ] && can_sudo; then
    install_packages sudo env
elif [ -n "$libraries" ]; then
    unpack_packages
fi

libraries=$(missing library) programs=$(missing program)
[ -z "$programs" ] || echo "Not installed: $programs. The tests that need them will be skipped."
if [ -n "$libraries" ]; then
    echo "make deps: after installing, $CC still does not find: $libraries" >&2
    exit 1
fi
