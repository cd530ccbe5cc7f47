// Tells which folders may have changed, without reading them. Where the system cannot tell, the answer is "all".
#pragma once

#include <glib.h>

typedef struct Watch Watch;

Watch *watch_new(void);
void watch_free(Watch *self);

// Watches the entries of `folder`, though not those of its subfolders. Returns TRUE if this very folder was being
// watched under this path already, so that its changes are known.
gboolean watch_add(Watch *self, const char *folder);

// Collects the changes so far. FALSE means that no folder has changed.
gboolean watch_poll(Watch *self);

// Whether `folder` had changed by the last poll.
gboolean watch_has_changed(const Watch *self, const char *folder);

// Drops all changes so far: the caller has dealt with them, or made them.
void watch_settle(Watch *self);

// Treats every folder as changed and as never seen, until the next watch_settle().
void watch_distrust(Watch *self);
