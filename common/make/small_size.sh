#!/bin/sh
# small_size.sh PROGRAM: prints the arguments with which a step, a lab or a project is quick to check.
# The sizes are ragged, so that the last block and the last chunk are both short.

case ${1##*/} in
step0[12] | lab0[12]-*) echo 997 ;;
step06) echo 10007 --sweep ;;
project15) echo 3x40001 ;; # its last two versions differ from the fifth only for long rows
project1[67]) echo 131x72x136 ;;
project18) echo 2x131x64 ;;
project*) "$1" --help | awk '$1 == "SIZE" { print $2 ~ /x.*x/ ? "131x67x139" : $2 ~ /x/ ? "131x139" : 100003 }' ;;
*) if "$1" --help 2>&1 | grep -q '^usage: .*\[SIZE\]'; then echo 10007; fi ;;
esac
