// File operations that GLib lacks. None follows a link at the end of a path, unless it says so.
#pragma once

#include <glib.h>

typedef enum { FILE_ABSENT, FILE_REGULAR, FILE_FOLDER, FILE_LINK, FILE_PIPE, FILE_SOCKET, FILE_DEVICE } FileKind;

enum { FILE_OWNER_READS = 0400, FILE_OWNER_DOES_ALL = 0700 };

typedef struct {
    FileKind kind;
    guint mode;
    gint64 size;
    gint64 modified_ns; // since 1970; a program can set it
    gint64 changed_ns;  // since 1970; only the system sets it, at every change
    guint64 inode;
    gboolean has_other_names; // hard links
    gboolean is_ours;
} FileInfo;

// What cannot be inspected is FILE_ABSENT.
FileInfo files_inspect(const char *path);

// The names in a folder, in no order. Follows a link.
GPtrArray *files_list(const char *folder, GError **error);

// An absolute path without links. The part of `path` that does not exist is kept as it is.
char *files_resolve(const char *path);

// These fail if `path` exists. What they make is private to the user.
gboolean files_make_folder(const char *path, GError **error);
gboolean files_make_link(const char *path, const char *target, GError **error);
gboolean files_make_empty(const char *path, FileKind kind, GError **error);

// The copy shares blocks with `source` where the file system can, but is never a hard link.
gboolean files_make_copy(const char *path, const char *source, GError **error);

gboolean files_set_mode(const char *path, guint mode, GError **error);
gboolean files_set_modified(const char *path, gint64 modified_ns, GError **error);

// FALSE too if either cannot be read.
gboolean files_have_same_content(const char *first, const char *second);

// Deletes a file, a link or a whole folder, however deep it is and whatever its modes. A missing `path` is no failure.
gboolean files_remove(const char *path, GError **error);

// The bytes that the user may still write to the file system of `path`.
guint64 files_free_bytes(const char *path);

// The system's temp folder, as the environment names it now.
const char *files_temp_folder(void);

// A lock on a folder. It ends with this process, and programs that the process starts do not hold it.
typedef struct FolderLock FolderLock;

// NULL if somebody holds the lock, or the file system has none.
FolderLock *folder_lock_new(const char *folder);
// Waits while somebody holds it.
FolderLock *folder_lock_await(const char *folder);
void folder_lock_free(FolderLock *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FolderLock, folder_lock_free)
