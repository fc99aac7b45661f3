# cusimcc and the simulator's limits. tests/checker has the findings, tests/conformance the answers.

cusim_NEEDS := $(CUSIM_FILES) build/grader/grade
cusim_CFLAGS := -Icommon -Icommon/cusim/include -iquote common/cusim/compiler
REWRITER_SOURCES := $(wildcard common/base/*.c common/cusim/compiler/lex/*.c common/cusim/compiler/rewrite/*.c common/cusim/ptx/syntax/*.c)

build/fuzz/rewriter: tests/cusim/fuzz_rewriter.c $(wildcard common/cusim/compiler/*/*)
	@mkdir -p $(@D)
	clang -std=gnu11 -D_GNU_SOURCE -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
	    -Icommon -iquote common/cusim/compiler -iquote common/cusim $< $(REWRITER_SOURCES) -o $@

# cusimcc frees few of its strings, since it exits after one file.
.PHONY: fuzz
FULL_TESTS += fuzz
fuzz: build/fuzz/rewriter
	@mkdir -p build/fuzz/corpus && cp tests/checker/cases/*/*.cu build/fuzz/corpus
	cd build/fuzz && ASAN_OPTIONS=detect_leaks=0 ./rewriter -detect_leaks=0 -rss_limit_mb=8000 -max_total_time=$(or $(SECONDS),600) -timeout=10 -max_len=4096 -verbosity=0 -print_final_stats=1 corpus

# They use every corner of the language, some of which nvcc and clang-tidy warn about.
DELIBERATE_BUGS += tests/cusim/programs/%
