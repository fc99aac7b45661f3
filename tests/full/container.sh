#!/bin/bash
# Builds the dev container's image on a minimal Debian, and uses the course in it as its user.
# No toolkit is in there. It needs root, and no container registry.
# shellcheck source=tests/full/copy.sh
. tests/full/copy.sh

need debootstrap "apt install debootstrap"
need buildah "apt install buildah"
export BUILDAH_ISOLATION=chroot
buildah() { command buildah --root "$work/images" --runroot "$work/run" --storage-driver vfs "$@"; }

debootstrap --variant=minbase bookworm "$work/root" "${MIRROR:-http://deb.debian.org/debian}" >/dev/null
cp -r /etc/apt/apt.conf.d "$work/root/etc/apt"
base=$(buildah from scratch)
buildah add --quiet "$base" "$work/root" /
buildah commit --quiet --rm "$base" base
buildah build --quiet --from base --tag course --file .devcontainer/Dockerfile common/make
container=$(buildah from --pull-never course)
buildah copy --quiet --chown learner "$container" . /home/learner/course

inside() {
    buildah run --workingdir /home/learner/course --env PATH=/usr/bin:/usr/sbin "$container" sh -ec "$1"
}
inside "rm -rf build; $(sed -n 's/.*"postCreateCommand": "\(.*\)",/\1/p' .devcontainer/devcontainer.json)"
inside 'make step04; ./step04 1M
    make homework EX=03-any-size; cp tests/exercises/03-any-size/solution.cu homework/03-any-size.cu
    sh common/make/open_file.sh check homework/03-any-size.cu | grep "result = PASS"
    make test-integration >log 2>&1 || { cat log; exit 1; }; tail -n 1 log | grep "passed, 0 failed$"'

# The same packages must exist for Arm.
# shellcheck disable=SC2016  # the inner shell expands these
inside 'set -- -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::status=/dev/null
    sudo apt-get "$@" -qq update
    apt-get "$@" --simulate --no-install-recommends install $(awk "/^[a-z]/ { print \$3 }" common/make/dependencies.txt) \
        $(sed -n "s/^ *\(g++ .*\) ./\1/p" .devcontainer/Dockerfile) | grep "^Inst g++ .*arm64"'
