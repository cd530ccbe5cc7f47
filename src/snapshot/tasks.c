// Lists folders of /proc and reads the state of threads with plain system calls.
#include "snapshot/tasks.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

bool listing_open(Listing *self, const char *path) {
    self->position = self->length = 0;
    self->folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return self->folder >= 0;
}

void listing_close(Listing *self) {
    close(self->folder);
}

int listing_next(Listing *self) {
    for (;;) {
        if (self->position == self->length) {
            long length = syscall(SYS_getdents64, self->folder, self->buffer, sizeof self->buffer);
            if (length <= 0)
                return -1;
            self->position = 0;
            self->length = (size_t)length;
        }
        const struct dirent64 *entry = (const struct dirent64 *)(self->buffer + self->position);
        self->position += entry->d_reclen;
        if (entry->d_name[0] != '.')
            return (int)strtol(entry->d_name, NULL, 10);
    }
}

TaskState task_state(pid_t id, Text *name) {
    Text path;
    text_set(&path, "/proc/self/task/", NULL);
    text_add_number(&path, id);
    text_add(&path, "/stat");
    int file = open(path.bytes, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return errno == ENOENT || errno == ESRCH ? TASK_ENDED : TASK_BUSY;
    char line[64] = {0}; // "ID (NAME) STATE ...", where NAME may hold brackets itself
    ssize_t length = read(file, line, sizeof line - 1);
    close(file);

    char *name_start = strchr(line, '(');
    char *name_end = strrchr(line, ')');
    if (length <= 0 || !name_start || !name_end || !name_end[1])
        return TASK_ENDED;
    char state = name_end[2];
    if (state == 'Z' || state == 'X')
        return TASK_ENDED;
    *name_end = '\0';
    text_set(name, name_start + 1, NULL);
    return state == 'S' ? TASK_ASLEEP : TASK_BUSY;
}

int task_count_others(void) {
    // A first thread that has ended stays in the count for as long as the process lives.
    Text name;
    int ended = task_state(getpid(), &name) == TASK_ENDED;
    struct stat folder; // has one link for each thread, and two of its own
    if (stat("/proc/self/task", &folder) != 0 || folder.st_nlink < 3)
        return -1;
    return (int)folder.st_nlink - 3 - ended;
}
