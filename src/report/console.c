// Decides when and where text is written, and keeps the progress bar out of its way. The cursor is never hidden, so
// a killed run leaves the terminal as it was.
#include "report/console.h"

#include <stdio.h>

#include "base/error.h"
#include "platform/terminal.h"
#include "report/progress.h"

enum { BAR_INTERVAL = G_USEC_PER_SEC / 10, PLAIN_INTERVAL = 5 * G_USEC_PER_SEC, DOTS_IN_A_LINE = 80 };

static const char erase_line[] = "\r\033[K";

struct Console {
    GMutex mutex;
    gboolean is_counting;
    Progress progress;
    gint64 started_at, next_progress_at;
    char *bar; // the one on the screen, or NULL
    ProgressStyle style;
    guint dots; // on the last line
};

static Screen screen_of(FILE *stream) {
    guint columns = terminal_columns(stream);
    const char *no_color = g_getenv("NO_COLOR");
    return (Screen){.columns = columns, .has_colour = columns > 0 && (!no_color || !*no_color)};
}

// Not g_print, which would convert to the locale's character set.
static void put(FILE *stream, const char *text) {
    fputs(text, stream);
    fflush(stream);
}

// Takes `bar`, which may be NULL.
static void replace_bar(Console *self, char *bar) {
    if (self->bar || bar) {
        g_autofree char *text = g_strconcat(erase_line, bar, NULL);
        put(stderr, text);
    }
    g_free(self->bar);
    self->bar = bar;
}

static void end_dots(Console *self) {
    if (self->dots > 0)
        put(stderr, "\n");
    self->dots = 0;
}

static void put_above_bar(Console *self, FILE *stream, const char *text) {
    g_mutex_lock(&self->mutex);
    end_dots(self);
    char *bar = g_strdup(self->bar);
    replace_bar(self, NULL);
    put(stream, text);
    replace_bar(self, bar);
    g_mutex_unlock(&self->mutex);
}

Console *console_new(void) {
    Console *self = g_new0(Console, 1);
    g_mutex_init(&self->mutex);
    return self;
}

void console_free(Console *self) {
    if (!self)
        return;
    end_dots(self);
    replace_bar(self, NULL);
    g_mutex_clear(&self->mutex);
    g_free(self);
}

void console_note(Console *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(GString) text = g_string_new(NULL);
    screen_text_append_lines(text, message);
    put_above_bar(self, stderr, text->str);
}

void console_tell(gpointer console, const char *text) {
    console_note(console, "%s", text);
}

void console_error(Console *self, const char *message) {
    Screen screen = screen_of(stderr);
    g_autoptr(GString) text = g_string_new(NULL);
    screen_text_append(text, &screen, STYLE_RED, "error: ");
    screen_text_append_lines(text, message);
    put_above_bar(self, stderr, text->str);
}

void console_timing(Console *self, const char *phase, double seconds) {
    g_autofree char *line = g_strdup_printf("time\t%s\t%.3f\n", phase, seconds);
    put_above_bar(self, stderr, line);
}

void console_print(Console *self, const char *text) {
    put_above_bar(self, stdout, text);
}

static void show_progress(Console *self, gint64 now) {
    guint columns = terminal_columns(stderr);
    self->progress.elapsed_microseconds = now - self->started_at;
    self->next_progress_at = now + (columns > 0 ? BAR_INTERVAL : PLAIN_INTERVAL);
    if (columns > 0) {
        gboolean is_busy = self->is_counting || self->progress.checks_left > 0;
        replace_bar(self, is_busy ? progress_format(&self->progress, columns) : NULL);
    } else {
        g_autofree char *line = progress_format(&self->progress, 0);
        g_autofree char *text = g_strconcat(line, "\n", NULL);
        put(stderr, text);
    }
}

void console_progress(Console *self, guint done, guint total, guint survived) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);
    // Threads count before they call, so a call can be overtaken, even by the last one.
    if (self->style != PROGRESS_BAR || (total == self->progress.total && done > 0 && done < self->progress.done))
        return;
    gint64 now = g_get_monotonic_time();
    if (!self->is_counting) {
        if (done >= total)
            return;
        self->progress.done_at_start = done;
        self->started_at = self->next_progress_at = now;
    }
    self->progress.done = done;
    self->progress.total = total;
    self->progress.survived = survived;
    self->progress.checks_left = 0;
    self->is_counting = done < total;
    if (now >= self->next_progress_at || !self->is_counting)
        show_progress(self, now);
}

void console_checks_left(Console *self, guint count) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);
    gint64 now = g_get_monotonic_time();
    self->progress.checks_left = count;
    if (self->style == PROGRESS_BAR && self->progress.total > 0 && count > 0 && now >= self->next_progress_at)
        show_progress(self, now);
}

void console_end_progress(Console *self) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);
    self->is_counting = FALSE;
    replace_bar(self, NULL);
}

void console_verdict(Console *self, Status status) {
    static const char *const marks[STATUS_COUNT] = {
        [STATUS_KILLED] = ".", [STATUS_TIMEOUT] = "T", [STATUS_SURVIVED] = "S", [STATUS_RUNTIME_ERROR] = "E"};
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);
    if (self->style != PROGRESS_DOTS || !marks[status])
        return;
    Screen screen = screen_of(stderr);
    g_autoptr(GString) text = g_string_new(NULL);
    screen_text_append(text, &screen, status == STATUS_KILLED ? STYLE_PLAIN : verdict_text_style(status),
                       marks[status]);
    put(stderr, text->str);
    if (++self->dots >= (screen.columns > 0 ? screen.columns - 1 : DOTS_IN_A_LINE))
        end_dots(self);
}

void console_set_progress(Console *self, ProgressStyle style) {
    self->style = style;
}

void console_report(Console *self, AppendText *append, const Report *report) {
    Screen screen = screen_of(stdout);
    g_autoptr(GString) text = g_string_new(NULL);
    append(text, &screen, report);
    put_above_bar(self, stdout, text->str);
}

gboolean console_check(GError **error) {
    return !ferror(stdout) ||
           fail(error, EXIT_FAULT, "Some of the output could not be written. Check the disk that it goes to.");
}
