#!/bin/sh
# Gradescope runs this once, as root, to build its image. The zip is unpacked in /autograder/source.
set -eu

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
    g++ make libjansson-dev libarchive-dev libutf8proc-dev libseccomp-dev bubblewrap
make -C /autograder/source/course grade BACKEND=sim
chmod -R a+rX /autograder/source # without a sandbox, answers are compiled as the user nobody
