cat >Makefile <<'END'
export GREETING := $(shell echo hello)
all: one.out two.out ; cat $^
%.out: %.mid ; tr a-z A-Z <$< >$@
%.mid: ; @echo $$GREETING $* >$@
faulty: ; -false
	exit 3
END
outcome one.out
outcome -s -j2
outcome faulty
