// Inspects descriptors, mappings and children. It reads /proc/thread-self, since /proc/self shows neither descriptors
// nor mappings once the process's first thread has ended.
#include "snapshot/resources.h"

#include "snapshot/tasks.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <netinet/in.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/statfs.h>
#include <sys/sysmacros.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

void resources_init(Resources *self, int channel) {
    *self = (Resources){0};
    const int descriptors[] = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO, channel};
    for (size_t i = 0; i < sizeof descriptors / sizeof *descriptors; i++)
        self->file_count += fstat(descriptors[i], &self->files[self->file_count]) == 0;

    const char *switches = getenv("ALLELE_SWITCHES");
    if (switches && stat(switches, &self->files[self->file_count]) == 0) {
        self->switches = &self->files[self->file_count++];
        if (!realpath(switches, self->switches_path))
            self->switches_path[0] = '\0';
    }
}

// By file and not by descriptor, because the runtime's Console works on duplicates.
static bool is_shared_on_purpose(const Resources *self, const struct stat *file) {
    for (int i = 0; i < self->file_count; i++)
        if (self->files[i].st_dev == file->st_dev && self->files[i].st_ino == file->st_ino)
            return true;
    return false;
}

static void blame_socket(int descriptor, Text *reason) {
    union {
        struct sockaddr any;
        struct sockaddr_in internet; // the port lies at the same place for IPv6
        struct sockaddr_un local;
        char terminated[sizeof(struct sockaddr_un) + 1];
    } address = {.terminated = {0}};
    getsockname(descriptor, &address.any, &(socklen_t){sizeof address.local});
    text_set(reason, "a socket is open", NULL);
    if (address.any.sa_family == AF_INET || address.any.sa_family == AF_INET6) {
        text_add(reason, " on port ");
        text_add_number(reason, ntohs(address.internet.sin_port));
    } else if (address.any.sa_family == AF_UNIX && address.local.sun_path[0]) {
        text_add(reason, " at ");
        text_add(reason, address.local.sun_path);
    }
}

static void blame_file(int descriptor, Text *reason) {
    Text link;
    text_set(&link, "/proc/thread-self/fd/", NULL);
    text_add_number(&link, descriptor);
    char path[TEXT_CAPACITY] = {0};
    bool named = readlink(link.bytes, path, sizeof path - 1) > 0;
    text_set(reason, "a file is open for writing: ", named ? path : link.bytes, NULL);
}

// Some kernels give eventfd, epoll and the like the mode of a regular file.
static bool is_kernel_object(int descriptor) {
    struct statfs system;
    return fstatfs(descriptor, &system) == 0 && system.f_type == ANON_INODE_FS_MAGIC;
}

static bool check_descriptor(const Resources *self, int descriptor, Text *reason) {
    struct stat file;
    if (fstat(descriptor, &file) != 0 || is_shared_on_purpose(self, &file))
        return true;
    if (S_ISSOCK(file.st_mode)) {
        blame_socket(descriptor, reason);
        return false;
    }
    if (S_ISREG(file.st_mode) && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY &&
        !is_kernel_object(descriptor)) {
        blame_file(descriptor, reason);
        return false;
    }
    return true;
}

static bool check_descriptors(const Resources *self, Text *reason) {
    Listing descriptors;
    if (!listing_open(&descriptors, "/proc/thread-self/fd")) {
        text_set(reason, "the open files cannot be listed", NULL);
        return false;
    }
    bool fine = true;
    for (int descriptor; fine && (descriptor = listing_next(&descriptors)) >= 0;)
        fine = check_descriptor(self, descriptor, reason);
    listing_close(&descriptors);
    return fine;
}

static char *next_field(char *field) {
    field += strcspn(field, " ");
    return field + strspn(field, " ");
}

// The runtime marks the files that it maps, such as symbols and the switches, to be left out of a fork.
static void keep_in_clones(const char *line) {
    char *dash = NULL;
    uintptr_t start = strtoul(line, &dash, 16);
    madvise((void *)start, strtoul(dash + (*dash == '-'), NULL, 16) - start, MADV_DOFORK);
}

// 7f1c2000-7f1c3000 rw-s 00000000 fe:01 1234    /tmp/file
static bool check_mapping(const Resources *self, char *line, Text *reason) {
    char *permissions = next_field(line);
    if (strlen(permissions) < 4 || permissions[1] != 'w' || permissions[3] != 's')
        return true;
    char *rest = next_field(next_field(permissions));
    unsigned major_number = (unsigned)strtoul(rest, &rest, 16);
    unsigned minor_number = (unsigned)strtoul(rest + (*rest == ':'), &rest, 16);
    ino_t inode = strtoul(rest, &rest, 10);
    const char *path = next_field(rest);
    // On Btrfs and overlayfs the device here is not the one that stat() reports, so the path counts too.
    if (self->switches &&
        ((self->switches->st_dev == makedev(major_number, minor_number) && self->switches->st_ino == inode) ||
         (*path && strcmp(path, self->switches_path) == 0)))
        return true;
    text_set(reason, "memory is shared for writing: ", path, NULL);
    return false;
}

static bool check_mappings(const Resources *self, Text *reason) {
    int maps = open("/proc/thread-self/maps", O_RDONLY | O_CLOEXEC);
    if (maps < 0) {
        text_set(reason, "the memory mappings cannot be listed", NULL);
        return false;
    }
    char chunk[4096], line[PATH_MAX + 128];
    size_t line_length = 0;
    bool fine = true;
    for (ssize_t length; fine && (length = read(maps, chunk, sizeof chunk)) > 0;) {
        for (ssize_t i = 0; fine && i < length; i++) {
            if (chunk[i] == '\n') {
                line[line_length] = '\0';
                line_length = 0;
                keep_in_clones(line);
                fine = check_mapping(self, line, reason);
            } else if (line_length + 1 < sizeof line) {
                line[line_length++] = chunk[i];
            }
        }
    }
    close(maps);
    return fine;
}

// Without __WCLONE this does not see our own clones, alive or ended.
static bool check_children(Text *reason) {
    siginfo_t child;
    if (waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) != 0)
        return true;
    text_set(reason, "a child process is running", NULL);
    return false;
}

bool resources_check(const Resources *self, Text *reason) {
    return check_children(reason) && check_descriptors(self, reason) && check_mappings(self, reason);
}
