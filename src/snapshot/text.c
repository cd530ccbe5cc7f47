// Builds short strings in place.
#include "snapshot/text.h"

#include <stdarg.h>

void text_clear(Text *self) {
    self->length = 0;
    self->bytes[0] = '\0';
}

void text_add(Text *self, const char *string) {
    for (; *string && self->length + 1 < sizeof self->bytes; string++)
        self->bytes[self->length++] = (char)((unsigned char)*string < ' ' ? ' ' : *string);
    self->bytes[self->length] = '\0';
}

void text_add_number(Text *self, unsigned long number) {
    char digits[24] = {0};
    char *first = digits + sizeof digits - 1;
    do {
        *--first = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    text_add(self, first);
}

void text_set(Text *self, ...) {
    text_clear(self);
    va_list strings;
    va_start(strings, self);
    for (const char *string; (string = va_arg(strings, const char *));)
        text_add(self, string);
    va_end(strings);
}
