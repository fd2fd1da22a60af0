# Verilator's makefile for the model TOP, with fewer files to compile. Each costs over a second in
# headers alone, so only those that hold the model's logic stay apart.

include $(TOP)_classes.mk

logic := $(foreach class,$(VM_CLASSES_FAST),$(if $(findstring root,$(class)),$(class)))
fast_classes := $(filter-out $(logic),$(VM_CLASSES_FAST) $(VM_SUPPORT_FAST))
slow_classes := $(VM_CLASSES_SLOW) $(VM_SUPPORT_SLOW)

# The next include would add to each list again.
override VM_GLOBAL_FAST := $(VM_GLOBAL_FAST)
override VM_CLASSES_FAST := $(logic)
override VM_SUPPORT_FAST := merged_fast
override VM_CLASSES_SLOW := merged_slow
override VM_SUPPORT_SLOW :=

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

merged_fast.cpp merged_slow.cpp: merged_%.cpp:
	printf '#include "%s.cpp"\n' $($*_classes) > $@
