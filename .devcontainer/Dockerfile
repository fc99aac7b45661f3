# The course with no GPU, on x86-64 or Arm. The context of the build is common/make.
FROM debian:12

COPY dependencies.txt /tmp/
RUN apt-get update \
    && awk '/^[a-z]/ { print $3 }' /tmp/dependencies.txt | DEBIAN_FRONTEND=noninteractive xargs \
        apt-get install -y --no-install-recommends \
        g++ make ca-certificates clangd-16 cmake less openssh-client procps python3-numpy sudo \
    && rm -rf /var/lib/apt/lists/* \
    && ln -s clangd-16 /usr/bin/clangd \
    && useradd --create-home --shell /bin/bash learner \
    && echo 'learner ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/learner

ENV LANG=C.UTF-8
USER learner
