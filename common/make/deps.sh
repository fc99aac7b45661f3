#!/bin/sh
# Installs the libraries that `make test` needs and does not find: by apt as root or through sudo, and
# otherwise by unpacking the same packages under build/deps.
set -eu

unpacked=build/deps

missing_libraries() {
    for name in criterion jansson stb archive utf8proc; do
        sh common/make/library.sh flags "$name" >/dev/null || echo "$name"
    done | xargs
}

name_packages_elsewhere() {
    cat >&2 <<MESSAGE
make deps: missing: $missing. This system has no apt, so install them with its own tool:
  Fedora     sudo dnf install jansson-devel stb-devel libarchive-devel utf8proc-devel
  Arch       sudo pacman -S jansson stb libarchive libutf8proc, and criterion from the AUR
  Homebrew   brew install criterion jansson libarchive utf8proc
Criterion's releases are at https://github.com/Snaipe/Criterion; add its lib/pkgconfig to PKG_CONFIG_PATH.
The steps need none of these: make step04 works now.
MESSAGE
}

# sudo may ask for a password only where someone can type it.
can_sudo() {
    command -v sudo >/dev/null || return
    sudo -n true 2>/dev/null && return
    [ -t 0 ] || return
    echo "sudo installs them for the whole system. Without it (make deps SUDO=no) they go under $unpacked."
    sudo -v
}

# install_packages PREFIX...: the prefix is `env`, or `sudo env`.
install_packages() {
    # One unreachable source fails the update, though the packages may come from another.
    "$@" apt-get -qq update || true
    # shellcheck disable=SC2086  # a list of words; the book's tests are skipped without the last two
    "$@" DEBIAN_FRONTEND=noninteractive apt-get -qq -y --no-install-recommends install $packages cmark-gfm python3
}

# apt with package lists and a cache of our own, which needs no root.
private_apt() {
    apt-get -qq -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" -o Debug::NoLocking=1 "$@"
}

unpack_packages() {
    echo "No root here, so they are unpacked under $unpacked."
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    mkdir -p "$work/lists/partial" "$work/cache/archives/partial" "$work/root"
    private_apt update 2>"$work/update.log" || cat "$work/update.log" >&2
    # shellcheck disable=SC2086  # a list of words
    private_apt -y --no-install-recommends --download-only install $packages
    for package in "$work"/cache/archives/*.deb; do
        dpkg-deb -x "$package" "$work/root"
    done
    mkdir -p "$unpacked/include" "$unpacked/lib"
    cp -R "$work/root/usr/include/." "$unpacked/include"
    # The links among the libraries are relative, so they survive being gathered in one folder.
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

missing=$(missing_libraries)
[ -n "$missing" ] || exit 0
if ! command -v apt-get >/dev/null; then
    name_packages_elsewhere
    exit 1
fi

packages=$(for name in $missing; do echo "lib$name-dev"; done | xargs)
echo "Installing $packages"
if [ "$(id -u)" = 0 ]; then
    install_packages env
elif [ "${SUDO:-}" != no ] && can_sudo; then
    install_packages sudo env
else
    unpack_packages
fi

missing=$(missing_libraries)
if [ -n "$missing" ]; then
    echo "make deps: the packages were installed, but $CC still does not find: $missing" >&2
    exit 1
fi
