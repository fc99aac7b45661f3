# cusimcc and the simulator's limits. tests/checker has the findings, tests/conformance the answers.

cusim_NEEDS := $(CUSIM_FILES)
cusim_CFLAGS := -Icommon/cusim/include -iquote common/cusim/compiler
REWRITER_SOURCES := $(addprefix common/cusim/compiler/,text.c tokens.c syntax.c rewrite.c launches.c \
    variables.c device_pass.c marks.c signatures.c dropped.c statements.c locals.c lockstep.c)

build/fuzz/rewriter: tests/cusim/fuzz_rewriter.c $(wildcard common/cusim/compiler/*)
	@mkdir -p $(@D)
	clang -std=gnu11 -D_GNU_SOURCE -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
	    -Icommon/cusim/compiler $< $(REWRITER_SOURCES) -o $@

.PHONY: fuzz
FULL_TESTS += fuzz
fuzz: build/fuzz/rewriter
	@mkdir -p build/fuzz/corpus && cp tests/checker/cases/*/*.cu build/fuzz/corpus
	cd build/fuzz && ./rewriter -max_total_time=$(or $(SECONDS),600) -timeout=10 -max_len=4096 -verbosity=0 -print_final_stats=1 corpus
