// A short string that is built without malloc or stdio. What does not fit is cut off.
#pragma once

#include <stddef.h>

enum { TEXT_CAPACITY = 512 };

// All zeros is the empty text.
typedef struct {
    size_t length;
    char bytes[TEXT_CAPACITY]; // ends with a zero
} Text;

void text_clear(Text *self);

// Control characters become spaces, so a text is always one field of a message.
void text_add(Text *self, const char *string);
void text_add_number(Text *self, unsigned long number);

// Replaces the text with the strings up to NULL.
__attribute__((sentinel)) void text_set(Text *self, ...);
