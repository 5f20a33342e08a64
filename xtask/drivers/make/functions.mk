# Exercises make without starting a process.
words := pear apple fig apple quince
sources = $(addsuffix .c,$(sort $(words)))
reverse = $(if $1,$(call reverse,$(wordlist 2,$(words $1),$1)) $(firstword $1))
digits := 0 1 2 3 4 5 6 7 8 9
numbers := $(foreach a,$(digits),$(foreach b,$(digits),$(addprefix $a$b,$(digits))))

define step
step$1: | folder ; @echo step $1 makes $$@
steps += step$1
endef
$(foreach number,$(numbers),$(eval $(call step,$(number))))

$(info $(call reverse,$(words)) / $(patsubst %.c,%.o,$(filter-out f%,$(sources))) / $(sources:.c=.d))
$(info $(join $(dir a/b c),$(notdir d/e.f g)) $(basename x.y.z) $(subst pp,-,$(words)) $(findstring ig,$(words)))
$(info $(origin words) $(flavor sources) $(value sources) $(or ,$(and a,b)) $(sort $(wildcard src/*.c)))
$(file >written,$(lastword $(numbers)))
ifeq ($(file <written),999)
$(warning read back)
endif
-include absent.mk

vpath %.c src
all: basket $(steps)
basket: CFLAGS += -O2
basket: $(sources:.c=.o) ; $(CC) -o $@ $^ # first $<, newer $?
%.d: %.c ; scan $* $(<D) $(<F)
folder:: ; mkdir $@
.PHONY: all $(steps)
