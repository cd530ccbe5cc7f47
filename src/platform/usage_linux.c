#include "platform/usage.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

// The number at this place, from 0, in a file of numbers between spaces.
static guint64 number_in(const char *path, guint place) {
    g_autofree char *text = NULL;
    const char *at = g_file_get_contents(path, &text, NULL, NULL) ? text : NULL;
    for (; at && place > 0; place--)
        at = strchr(at + 1, ' ');
    return at ? g_ascii_strtoull(at, NULL, 10) : 0;
}

enum { RESIDENT_PAGES = 1, FILE_PAGES = 2, QUEUED_NS = 1 };

static guint64 memory_bytes(ProcessId id, guint place) {
    g_autofree char *path = g_strdup_printf("/proc/%d/statm", id);
    return number_in(path, place) * (guint64)sysconf(_SC_PAGESIZE);
}

// The path of this file for each thread.
static GPtrArray *thread_files(ProcessId id, const char *name) {
    g_autofree char *folder = g_strdup_printf("/proc/%d/task", id);
    g_autoptr(GDir) threads = g_dir_open(folder, 0, NULL);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *thread; threads && (thread = g_dir_read_name(threads));)
        g_ptr_array_add(paths, g_build_filename(folder, thread, name, NULL));
    return paths;
}

guint64 process_resident_bytes(ProcessId id) {
    return memory_bytes(id, RESIDENT_PAGES);
}

guint64 process_peak_bytes(ProcessId id) {
    g_autofree char *path = g_strdup_printf("/proc/%d/status", id);
    g_autofree char *text = NULL;
    const char *line = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, "VmHWM:") : NULL;
    return line ? g_ascii_strtoull(line + strlen("VmHWM:"), NULL, 10) * 1024 : process_resident_bytes(id);
}

gint64 process_queued_us(ProcessId id) {
    g_autoptr(GPtrArray) paths = thread_files(id, "schedstat");
    guint64 longest_ns = 0;
    for (guint i = 0; i < paths->len; i++) {
        guint64 queued_ns = number_in(paths->pdata[i], QUEUED_NS);
        longest_ns = MAX(longest_ns, queued_ns);
    }
    return (gint64)(longest_ns / 1000);
}

gint64 process_busy_us(ProcessId id) {
    clockid_t clock = 0;
    struct timespec time = {0};
    if (clock_getcpuclockid(id, &clock) == 0)
        clock_gettime(clock, &time);
    return time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
}

static void add_children(GArray *family, ProcessId parent) {
    g_autoptr(GPtrArray) paths = thread_files(parent, "children");
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *text = NULL;
        char *at = g_file_get_contents(paths->pdata[i], &text, NULL, NULL) ? text : NULL;
        for (ProcessId child; at && (child = (ProcessId)g_ascii_strtoll(at, &at, 10));)
            g_array_append_val(family, child);
    }
}

Descendants process_descendants(ProcessId id, guint most) {
    g_autoptr(GArray) family = g_array_new(FALSE, FALSE, sizeof(ProcessId));
    Descendants self = {0};
    for (add_children(family, id); self.count < MIN(family->len, most); self.count++) {
        ProcessId child = g_array_index(family, ProcessId, self.count);
        guint64 resident = memory_bytes(child, RESIDENT_PAGES);
        guint64 shared = memory_bytes(child, FILE_PAGES);
        self.private_bytes += resident > shared ? resident - shared : 0;
        add_children(family, child);
    }
    return self;
}
