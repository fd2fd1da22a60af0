// What compiled C++ calls, under the names that the Itanium ABI gives. It has no exceptions, so a
// `new` that finds no memory ends the program.
#define _DEFAULT_SOURCE
#include <malloc.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

// A program may replace any operator. As the standard asks, the others then go through its own.
#define OPERATOR(result, name, mangled, ...) \
  result name(__VA_ARGS__) __asm__(mangled); \
  __attribute__((weak)) result name(__VA_ARGS__)
#define UNUSED __attribute__((unused))

static _Noreturn void fail(const char *why) {
  fputs(why, stderr);
  abort();
}

// The compiler counts on this alignment, and picolibc's malloc gives less.
static void *allocate(size_t size) { return memalign(_Alignof(max_align_t), size ? size : 1); }

static void *required(void *memory) {
  if (!memory) fail("operator new: out of memory\n");
  return memory;
}

OPERATOR(void *, new_one, "_Znwj", size_t size) { return required(allocate(size)); }
OPERATOR(void *, new_array, "_Znaj", size_t size) { return new_one(size); }
OPERATOR(void *, try_new_one, "_ZnwjRKSt9nothrow_t", size_t size, UNUSED const void *tag) {
  return allocate(size);
}
OPERATOR(void *, try_new_array, "_ZnajRKSt9nothrow_t", size_t size, const void *tag) {
  return try_new_one(size, tag);
}
OPERATOR(void, delete_one, "_ZdlPv", void *memory) { free(memory); }
OPERATOR(void, delete_array, "_ZdaPv", void *memory) { delete_one(memory); }
OPERATOR(void, delete_sized, "_ZdlPvj", void *memory, UNUSED size_t size) { delete_one(memory); }
OPERATOR(void, delete_sized_array, "_ZdaPvj", void *memory, UNUSED size_t size) {
  delete_array(memory);
}

// For types that are aligned beyond that, such as a wide csram_line_t.
OPERATOR(void *, new_aligned, "_ZnwjSt11align_val_t", size_t size, size_t alignment) {
  return required(memalign(alignment, size ? size : 1));
}
OPERATOR(void *, new_aligned_array, "_ZnajSt11align_val_t", size_t size, size_t alignment) {
  return new_aligned(size, alignment);
}
OPERATOR(void, delete_aligned, "_ZdlPvSt11align_val_t", void *memory, UNUSED size_t alignment) {
  free(memory);
}
OPERATOR(void, delete_aligned_array, "_ZdaPvSt11align_val_t", void *memory, size_t alignment) {
  delete_aligned(memory, alignment);
}
OPERATOR(void, delete_sized_aligned, "_ZdlPvjSt11align_val_t", void *memory, UNUSED size_t size,
         size_t alignment) {
  delete_aligned(memory, alignment);
}
OPERATOR(void, delete_sized_aligned_array, "_ZdaPvjSt11align_val_t", void *memory,
         UNUSED size_t size, size_t alignment) {
  delete_aligned_array(memory, alignment);
}

__attribute__((weak)) void __cxa_pure_virtual(void) { fail("pure virtual method called\n"); }

// For code that was compiled without -fno-threadsafe-statics. There is one thread, and a guard's
// first byte says that its work is done.
__attribute__((weak)) int __cxa_guard_acquire(char *guard) { return !*guard; }
__attribute__((weak)) void __cxa_guard_release(char *guard) { *guard = 1; }

// picolibc has room for 32 functions to call at exit, and would drop further destructors unseen.
static struct farewell {
  void (*function)(void *);
  void *object;
  struct farewell *earlier;
} *latest;

static void say_farewells(UNUSED int status, UNUSED void *argument) {
  while (latest) {
    const struct farewell next = *latest;
    latest = next.earlier;
    next.function(next.object);
  }
}

__attribute__((weak)) int __cxa_atexit(void (*function)(void *), void *object,
                                       UNUSED void *library) {
  if (!latest) on_exit(say_farewells, NULL);
  struct farewell *const added = malloc(sizeof *added);
  if (!added) fail("no memory to register a destructor\n");
  *added = (struct farewell){function, object, latest};
  latest = added;
  return 0;
}

__attribute__((weak)) int __cxa_thread_atexit(void (*function)(void *), void *object,
                                              void *library) {
  return __cxa_atexit(function, object, library);
}

static void call(void *function) { ((void (*)(void))function)(); }

// In the same list, so that they and the destructors run in the reverse of one order.
__attribute__((weak)) int atexit(void (*function)(void)) {
  return __cxa_atexit(call, (void *)function, NULL);
}
