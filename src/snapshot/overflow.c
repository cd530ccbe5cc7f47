// Tells a stack overflow from other faults by the runtime's own rule: the address is within a page of the stack
// pointer.
#include "snapshot/overflow.h"

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <ucontext.h>
#include <unistd.h>

enum { PAGE_BYTES = 4096 };

static struct sigaction runtime_action;

static void on_fault(int number, siginfo_t *info, void *context) {
    uintptr_t stack_pointer = (uintptr_t)((ucontext_t *)context)->uc_mcontext.gregs[REG_RSP];
    uintptr_t address = (uintptr_t)info->si_addr;
    bool is_fault = info->si_code > 0; // and not a signal that somebody sent
    if (is_fault && address >= stack_pointer - PAGE_BYTES && address < stack_pointer + PAGE_BYTES)
        _exit(OVERFLOW_EXIT_CODE);
    runtime_action.sa_sigaction(number, info, context);
}

void overflow_intercept(void) {
    // Not decided by the current handler: one that a library has put in front of ours would be called in a circle.
    static bool installed;
    if (installed || sigaction(SIGSEGV, NULL, &runtime_action) != 0 || !(runtime_action.sa_flags & SA_SIGINFO))
        return;
    struct sigaction action = runtime_action; // keeps its alternate stack and its mask
    action.sa_sigaction = on_fault;
    installed = sigaction(SIGSEGV, &action, NULL) == 0;
}
