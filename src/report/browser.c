#include "report/browser.h"

#include "platform/desktop.h"

void browser_open(Console *console, const char *target) {
    g_autoptr(GError) error = NULL;
    if (!desktop_open(target, &error))
        console_note(console, "Cannot open %s: %s. Open it yourself, or name a browser in BROWSER.", target,
                     error->message);
}
