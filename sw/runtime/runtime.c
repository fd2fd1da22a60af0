// What picolibc needs from this platform: a way into main, a console and a way out.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "csram_runtime.h"

int main(int argc, char **argv);
void __libc_init_array(void);

void csram_start(void) {
  static char *no_arguments[] = {NULL};
  // The core's counters are inhibited at reset. Clearing mcountinhibit starts them.
  __asm__ volatile("csrwi 0x320, 0");
  __libc_init_array();
  exit(main(0, no_arguments));
}

// Weak, since a program that was written for another start-up code brings its own.
__attribute__((weak)) void _exit(int code) {
  CSRAM_MARKER(CSRAM_REG_EXIT, code);
  for (;;) {
  }
}

// abort() and a failed assert() raise a signal; the run ends as a shell would report it.
pid_t getpid(void) { return 1; }

int kill(pid_t process, int signal_number) {
  (void)process;
  _exit(128 + signal_number);
}

static int put(char character, FILE *stream) {
  (void)stream;
  *(volatile uint32_t *)CSRAM_REG_CONSOLE = (unsigned char)character;
  return (unsigned char)character;
}

static int get(FILE *stream) {
  (void)stream;
  return _FDEV_EOF;
}

static FILE console = FDEV_SETUP_STREAM(put, get, NULL, _FDEV_SETUP_RW);
FILE *const stdin = &console;
FILE *const stdout = &console;
FILE *const stderr = &console;
