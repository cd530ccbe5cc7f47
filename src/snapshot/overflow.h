// Ends the process at once when a stack overflows. The runtime would first spend a second on printing the stack.
#pragma once

// What a shell reports for the runtime's own way out, abort().
enum { OVERFLOW_EXIT_CODE = 134 };

// Puts a handler in front of the runtime's, which still gets every other fault. Further calls do nothing.
void overflow_intercept(void);
