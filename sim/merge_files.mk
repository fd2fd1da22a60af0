# Verilator's makefile for the model TOP, with fewer files to compile. Each costs about a second in
# headers alone, so the model's logic is dealt into as many files as there are JOBS.

include $(TOP)_classes.mk

JOBS ?= 1
fast_classes := $(VM_CLASSES_FAST) $(VM_SUPPORT_FAST)
slow_classes := $(VM_CLASSES_SLOW) $(VM_SUPPORT_SLOW)
logic := $(foreach class,$(VM_CLASSES_FAST),$(if $(findstring root,$(class)),$(class)))
parts := $(shell seq $(words $(wordlist 1,$(JOBS),$(logic))))
fast_parts := $(addprefix merged_fast_,$(parts))

# The next include would add to each list again.
override VM_GLOBAL_FAST := $(VM_GLOBAL_FAST)
override VM_CLASSES_FAST := $(fast_parts)
override VM_SUPPORT_FAST :=
override VM_CLASSES_SLOW := merged_slow
override VM_SUPPORT_SLOW :=
override VM_PARALLEL_BUILDS := 1

include $(TOP).mk

# conda-forge's Verilator names a compiler of its own, which cannot see the system's zlib and lz4.
# The system's compiler can, and looks among conda's packages last.
ifneq ($(findstring -conda-,$(CXX)),)
  CXX := g++
  LINK := g++
  AR := ar
  CPPFLAGS += -idirafter $(VERILATOR_ROOT)/../../include
  LDFLAGS += -Wl,-L,$(VERILATOR_ROOT)/../../lib
endif

# The harness keeps its level, since ccache shares it among the models.
ifdef QUICK
  $(addsuffix .o,$(fast_parts)): override OPT_FAST := $(subst -O2,-O1,$(OPT_FAST))
endif

$(addsuffix .cpp,$(fast_parts)): merged_fast_%.cpp:
	printf '#include "%s.cpp"\n' $(fast_classes) | awk 'NR % $(words $(parts)) == $* - 1' > $@

merged_slow.cpp:
	printf '#include "%s.cpp"\n' $(slow_classes) > $@
