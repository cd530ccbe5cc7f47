// Terminals on Linux.
#include "platform/terminal.h"

#include <sys/ioctl.h>

enum { USUAL_COLUMNS = 80 };

guint terminal_columns(FILE *stream) {
    struct winsize size;
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0 || g_strcmp0(g_getenv("TERM"), "dumb") == 0)
        return 0;
    // Serial lines and some containers report no size.
    return size.ws_col > 0 ? size.ws_col : USUAL_COLUMNS;
}
