// File operations on Linux.
#include "platform/files.h"

#include "base/error.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { CHUNK_BYTES = 64 * 1024, NS_PER_SECOND = 1000000000 };
enum { OPEN_FILE = O_RDONLY | O_NOFOLLOW | O_CLOEXEC, OPEN_FOLDER = OPEN_FILE | O_DIRECTORY };

typedef int Descriptor;

static void descriptor_close(Descriptor descriptor) {
    const int saved_errno = errno;
    close(descriptor);
    errno = saved_errno;
}

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(Descriptor, descriptor_close, -1)

static gboolean fail_to(GError **error, const char *action, const char *path) {
    return fail(error, EXIT_FAULT, "Cannot %s %s: %s.", action, path, g_strerror(errno));
}

static FileKind kind_of(mode_t mode) {
    switch (mode & S_IFMT) {
    case S_IFREG:
        return FILE_REGULAR;
    case S_IFDIR:
        return FILE_FOLDER;
    case S_IFLNK:
        return FILE_LINK;
    case S_IFIFO:
        return FILE_PIPE;
    case S_IFSOCK:
        return FILE_SOCKET;
    default:
        return FILE_DEVICE;
    }
}

// A program may set a time that is centuries away, which 64 bits of nanoseconds cannot hold.
static gint64 to_ns(struct timespec time) {
    const gint64 limit = G_MAXINT64 / NS_PER_SECOND - 1;
    return CLAMP(time.tv_sec, -limit, limit) * NS_PER_SECOND + time.tv_nsec;
}

FileInfo files_inspect(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return (FileInfo){.kind = FILE_ABSENT};
    return (FileInfo){
        .kind = kind_of(status.st_mode),
        .mode = status.st_mode & ALLPERMS,
        .size = status.st_size,
        .modified_ns = to_ns(status.st_mtim),
        .changed_ns = to_ns(status.st_ctim),
        .inode = status.st_ino,
        .has_other_names = !S_ISDIR(status.st_mode) && status.st_nlink > 1,
        .is_ours = status.st_uid == geteuid(),
    };
}

// Sets errno when it returns NULL.
static GPtrArray *list_at(int parent, const char *path) {
    int descriptor = openat(parent, path, OPEN_FOLDER & ~O_NOFOLLOW);
    if (descriptor < 0)
        return NULL;
    DIR *folder = fdopendir(descriptor);
    if (!folder) {
        descriptor_close(descriptor);
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const struct dirent *entry; (errno = 0, entry = readdir(folder));)
        if (!g_str_equal(entry->d_name, ".") && !g_str_equal(entry->d_name, ".."))
            g_ptr_array_add(names, g_strdup(entry->d_name));
    const int failure = errno;
    closedir(folder);
    if (!failure)
        return names;
    g_ptr_array_unref(names);
    errno = failure;
    return NULL;
}

GPtrArray *files_list(const char *folder, GError **error) {
    GPtrArray *names = list_at(AT_FDCWD, folder);
    if (!names)
        fail_to(error, "list", folder);
    return names;
}

char *files_resolve(const char *path) {
    char resolved[PATH_MAX];
    if (realpath(path, resolved))
        return g_strdup(resolved);
    g_autofree char *known = g_canonicalize_filename(path, NULL);
    g_autofree char *whole = g_strdup(known);
    for (char *slash; (slash = strrchr(known, '/')) && slash != known;) {
        *slash = '\0';
        if (realpath(known, resolved))
            return g_build_filename(resolved, whole + (slash - known), NULL);
    }
    return g_steal_pointer(&whole);
}

gboolean files_make_folder(const char *path, GError **error) {
    return mkdir(path, S_IRWXU) == 0 || fail_to(error, "make the folder", path);
}

gboolean files_make_link(const char *path, const char *target, GError **error) {
    return symlink(target, path) == 0 || fail_to(error, "make the link", path);
}

gboolean files_make_empty(const char *path, FileKind kind, GError **error) {
    g_assert(kind == FILE_REGULAR || kind == FILE_PIPE || kind == FILE_SOCKET);
    mode_t type = kind == FILE_REGULAR ? S_IFREG : kind == FILE_PIPE ? S_IFIFO : S_IFSOCK;
    return mknod(path, type | S_IRUSR | S_IWUSR, 0) == 0 || fail_to(error, "make", path);
}

// Returns less than CHUNK_BYTES only at the end of the file.
static ssize_t read_chunk(int file, char *chunk) {
    ssize_t total = 0;
    while (total < CHUNK_BYTES) {
        ssize_t length = TEMP_FAILURE_RETRY(read(file, chunk + total, CHUNK_BYTES - total));
        if (length <= 0)
            return length < 0 ? -1 : total;
        total += length;
    }
    return total;
}

static gboolean copy_content(int from, int to) {
    if (ioctl(to, FICLONE, from) == 0)
        return TRUE;
    // This fails between some file systems. Plain reads go on from where it stopped, and meet any real fault again.
    while (copy_file_range(from, NULL, to, NULL, G_MAXINT32, 0) > 0) {
    }
    g_autofree char *chunk = g_malloc(CHUNK_BYTES);
    ssize_t length;
    while ((length = read_chunk(from, chunk)) > 0) {
        for (ssize_t done = 0, written; done < length; done += written) {
            written = TEMP_FAILURE_RETRY(write(to, chunk + done, length - done));
            if (written < 0)
                return FALSE;
        }
    }
    return length == 0;
}

gboolean files_make_copy(const char *path, const char *source, GError **error) {
    g_auto(Descriptor) from = open(source, OPEN_FILE);
    if (from < 0)
        return fail_to(error, "read", source);
    g_auto(Descriptor) to = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (to < 0 || !copy_content(from, to))
        return fail(error, EXIT_FAULT, "Cannot copy %s to %s: %s.", source, path, g_strerror(errno));
    return TRUE;
}

gboolean files_set_mode(const char *path, guint mode, GError **error) {
    return fchmodat(AT_FDCWD, path, mode, AT_SYMLINK_NOFOLLOW) == 0 || fail_to(error, "set the mode of", path);
}

gboolean files_set_modified(const char *path, gint64 modified_ns, GError **error) {
    // Before 1970 too, the nanoseconds count forwards.
    const gint64 rest_ns = (modified_ns % NS_PER_SECOND + NS_PER_SECOND) % NS_PER_SECOND;
    const struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {(modified_ns - rest_ns) / NS_PER_SECOND, rest_ns}};
    return utimensat(AT_FDCWD, path, times, AT_SYMLINK_NOFOLLOW) == 0 || fail_to(error, "set the time of", path);
}

gboolean files_have_same_content(const char *first, const char *second) {
    g_auto(Descriptor) first_file = open(first, OPEN_FILE);
    g_auto(Descriptor) second_file = open(second, OPEN_FILE);
    if (first_file < 0 || second_file < 0)
        return FALSE;
    g_autofree char *first_chunk = g_malloc(CHUNK_BYTES);
    g_autofree char *second_chunk = g_malloc(CHUNK_BYTES);
    for (;;) {
        ssize_t length = read_chunk(first_file, first_chunk);
        if (length < 0 || read_chunk(second_file, second_chunk) != length ||
            memcmp(first_chunk, second_chunk, length) != 0)
            return FALSE;
        if (length < CHUNK_BYTES)
            return TRUE;
    }
}

// A removal holds one descriptor and climbs back through "..", so neither PATH_MAX nor the limit on open files bounds
// the depth. Each level is a folder on the way down.
typedef struct {
    GPtrArray *names; // what is left in it; the last is being worked on
    dev_t device;
    ino_t inode;
} Level;

static void level_clear(void *level) {
    g_ptr_array_unref(((Level *)level)->names);
}

static gboolean move_to(Descriptor *folder, const char *name, struct stat *status) {
    int next = openat(*folder, name, OPEN_FOLDER);
    if (next < 0)
        return FALSE;
    close(*folder);
    *folder = next;
    return fstat(next, status) == 0;
}

static gboolean descend(Descriptor *folder, const char *name, GArray *levels) {
    // A failure to unlock shows in the next step, if it matters.
    fchmodat(*folder, name, S_IRWXU, AT_SYMLINK_NOFOLLOW);
    struct stat status;
    if (!move_to(folder, name, &status))
        return FALSE;
    Level level = {list_at(*folder, "."), status.st_dev, status.st_ino};
    if (level.names)
        g_array_append_val(levels, level);
    return level.names != NULL;
}

static gboolean ascend(Descriptor *folder, const Level *parent) {
    struct stat status;
    if (!move_to(folder, "..", &status))
        return FALSE;
    errno = ESTALE; // if the folder was moved meanwhile, ".." is a place that is not ours to empty
    return status.st_dev == parent->device && status.st_ino == parent->inode;
}

static gboolean empty_folder(const char *path) {
    g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(Level));
    g_array_set_clear_func(levels, level_clear);
    fchmodat(AT_FDCWD, path, S_IRWXU, AT_SYMLINK_NOFOLLOW);
    g_auto(Descriptor) folder = open(path, OPEN_FOLDER);
    if (folder < 0 || !descend(&folder, ".", levels))
        return FALSE;

    for (;;) {
        Level *level = &g_array_index(levels, Level, levels->len - 1);
        int flags = 0;
        if (level->names->len == 0) {
            if (levels->len == 1)
                return TRUE;
            g_array_set_size(levels, levels->len - 1);
            level = &g_array_index(levels, Level, levels->len - 1);
            if (!ascend(&folder, level))
                return FALSE;
            flags = AT_REMOVEDIR;
        }
        const char *name = level->names->pdata[level->names->len - 1];
        if (unlinkat(folder, name, flags) == 0 || errno == ENOENT)
            g_ptr_array_remove_index(level->names, level->names->len - 1);
        else if (errno != EISDIR || !descend(&folder, name, levels))
            return FALSE;
    }
}

gboolean files_remove(const char *path, GError **error) {
    if (unlink(path) == 0 || errno == ENOENT)
        return TRUE;
    return (errno == EISDIR && empty_folder(path) && rmdir(path) == 0) || fail_to(error, "delete", path);
}

guint64 files_free_bytes(const char *path) {
    struct statvfs system;
    return statvfs(path, &system) == 0 && system.f_blocks ? (guint64)system.f_bavail * system.f_frsize : G_MAXUINT64;
}

const char *files_temp_folder(void) {
    const char *folder = g_getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

struct FolderLock {
    int descriptor;
};

// systemd-tmpfiles respects this kind of lock too, and leaves the folder's old files alone.
static FolderLock *lock_folder(const char *folder, int how) {
    int descriptor = open(folder, OPEN_FOLDER);
    if (descriptor < 0)
        return NULL;
    if (flock(descriptor, how) != 0) {
        close(descriptor);
        return NULL;
    }
    FolderLock *self = g_new(FolderLock, 1);
    self->descriptor = descriptor;
    return self;
}

FolderLock *folder_lock_new(const char *folder) {
    return lock_folder(folder, LOCK_EX | LOCK_NB);
}

FolderLock *folder_lock_await(const char *folder) {
    return lock_folder(folder, LOCK_EX);
}

void folder_lock_free(FolderLock *self) {
    if (!self)
        return;
    close(self->descriptor);
    g_free(self);
}
