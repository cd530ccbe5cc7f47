#include "platform/mapping.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.h"

void *mapping_new(const char *path, gsize size, GError **error) {
    int file = open(path, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    // With the space reserved, a full disk is an error here and not a SIGBUS in a test.
    int cause = file < 0 ? errno : posix_fallocate(file, 0, (off_t)size);
    void *memory = cause ? MAP_FAILED : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (memory == MAP_FAILED)
        fail(error, EXIT_FAULT, "Cannot map %s: %s. Free some space, or point TMPDIR elsewhere.", path,
             g_strerror(cause ? cause : errno));
    if (file >= 0)
        close(file);
    return memory == MAP_FAILED ? NULL : memory;
}

void mapping_free(void *memory, gsize size) {
    munmap(memory, size);
}
