#!/bin/bash
# In a minimal Debian with only git, make and g++, this runs the README's commands: first as a user
# without sudo, from the tarball, and then as root, from a clone. Last, it runs Gradescope's zip as
# Gradescope does. It needs root, and 13 GiB of memory.
# shellcheck source=tests/full/copy.sh
. tests/full/copy.sh

need debootstrap "apt install debootstrap"
root=$work/root
debootstrap --variant=minbase --include=git,make,g++ bookworm "$root" "${MIRROR:-http://deb.debian.org/debian}" >/dev/null
cp /etc/resolv.conf /etc/hosts "$root/etc"
cp -r /etc/apt/apt.conf.d "$root/etc/apt"
cp -r --parents /usr/local/share/ca-certificates "$root" 2>/dev/null || true # for a proxy

# The mounts belong to a namespace that ends with the command. pivot_root is used because a process
# in a chroot may not create user namespaces, and the tests that need one would be skipped.
inside() {
    # shellcheck disable=SC2016  # the inner shell expands these
    unshare --mount sh -ec 'mount --bind "$0" "$0"; cd "$0"; mount --rbind /proc proc; mount --rbind /dev dev
        pivot_root . mnt; umount --lazy /mnt
        exec env -i PATH=/usr/sbin:/usr/bin HOME=/root sh -ec "$1"' "$root" "$1"
}

make -s BACKEND=sim dist gradescope
mkdir -p "$root/autograder/submission"
unzip -q build/gradescope.zip -d "$root/autograder/source"
for exercise in tests/exercises/*/; do
    cp "$exercise/solution.cu" "$root/autograder/submission/$(basename "$exercise").cu"
done
cp build/cuda-c-tutorial.tar.gz "$root"
git -C "$top" bundle create --quiet "$root/course.bundle" HEAD

# The user goes first, because root's `make deps` installs for everyone.
readme='make step04; ./step04 512M; make deps test'
chat='make deps model project19; echo Hello | ./project19 --chat --tokens 9'
inside "useradd --create-home student; su - student -c 'set -e; tar xf /cuda-c-tutorial.tar.gz; cd cuda-c-tutorial; $readme'"
inside "git -c advice.detachedHead=false clone -q course.bundle clone; cd clone; $chat; $readme"
inside 'cd /autograder; sh source/setup.sh; cp source/run_autograder .; ./run_autograder'
points=$(build/grader/grade --list | awk '{ sum += $5 } END { print sum }')
grep "^  \"score\": $points," "$root/autograder/results/results.json"
