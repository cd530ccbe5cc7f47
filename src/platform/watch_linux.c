// Watches folders with inotify. A watch follows its folder when that is moved, so paths are checked in both directions.
#include "platform/watch.h"

#include <errno.h>
#include <sys/inotify.h>
#include <unistd.h>

// IN_CLOSE_WRITE is the only sign of a write through a memory mapping.
enum {
    EVENTS = IN_CREATE | IN_DELETE | IN_MOVE | IN_MODIFY | IN_ATTRIB | IN_CLOSE_WRITE | IN_DELETE_SELF | IN_MOVE_SELF
};

struct Watch {
    int inotify;         // -1 once the user's allowance of instances or watches has run out
    gboolean distrusted; // events may have been missed
    GHashTable *paths;   // watch descriptor -> folder
    GHashTable *ids;     // folder -> watch descriptor
    GHashTable *changed; // set of folders
};

Watch *watch_new(void) {
    Watch *self = g_new(Watch, 1);
    *self = (Watch){
        .inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC),
        .distrusted = TRUE,
        .paths = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .changed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return self;
}

static void give_up(Watch *self) {
    if (self->inotify >= 0)
        close(self->inotify);
    self->inotify = -1;
    self->distrusted = TRUE;
}

void watch_free(Watch *self) {
    if (!self)
        return;
    give_up(self);
    g_hash_table_unref(self->paths);
    g_hash_table_unref(self->ids);
    g_hash_table_unref(self->changed);
    g_free(self);
}

gboolean watch_add(Watch *self, const char *folder) {
    int id = self->inotify < 0 ? -1 : inotify_add_watch(self->inotify, folder, EVENTS | IN_ONLYDIR | IN_DONT_FOLLOW);
    if (id < 0) {
        give_up(self);
        return FALSE;
    }
    void *key = GINT_TO_POINTER(id);
    if (g_hash_table_lookup(self->ids, folder) == key && g_strcmp0(g_hash_table_lookup(self->paths, key), folder) == 0)
        return !self->distrusted;
    g_hash_table_insert(self->paths, key, g_strdup(folder));
    g_hash_table_insert(self->ids, g_strdup(folder), key);
    return FALSE;
}

static void take_event(Watch *self, const struct inotify_event *event) {
    if (event->mask & IN_Q_OVERFLOW)
        self->distrusted = TRUE;
    void *key = GINT_TO_POINTER(event->wd);
    const char *folder = g_hash_table_lookup(self->paths, key);
    if (!folder)
        return;
    if (!g_hash_table_contains(self->changed, folder))
        g_hash_table_add(self->changed, g_strdup(folder));
    if (event->mask & IN_IGNORED) {
        if (g_hash_table_lookup(self->ids, folder) == key)
            g_hash_table_remove(self->ids, folder);
        g_hash_table_remove(self->paths, key);
    }
}

gboolean watch_poll(Watch *self) {
    _Alignas(struct inotify_event) char buffer[8192];
    while (self->inotify >= 0) {
        ssize_t length = TEMP_FAILURE_RETRY(read(self->inotify, buffer, sizeof buffer));
        if (length < 0 && errno == EAGAIN)
            break;
        if (length <= 0)
            give_up(self);
        for (ssize_t offset = 0; offset < length;) {
            const struct inotify_event *event = (const struct inotify_event *)(buffer + offset);
            take_event(self, event);
            offset += (ssize_t)(sizeof *event + event->len);
        }
    }
    return self->distrusted || g_hash_table_size(self->changed) > 0;
}

gboolean watch_has_changed(const Watch *self, const char *folder) {
    return self->distrusted || g_hash_table_contains(self->changed, folder);
}

void watch_settle(Watch *self) {
    watch_poll(self);
    g_hash_table_remove_all(self->changed);
    self->distrusted = self->inotify < 0;
}

void watch_distrust(Watch *self) {
    self->distrusted = TRUE;
}
