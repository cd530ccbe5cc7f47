// Saves a thread's registrations with the kernel, and repeats them for the kernel thread that takes its place.
#include "snapshot/identity.h"

#include <dlfcn.h>
#include <errno.h>
#include <linux/rseq.h>
#include <pthread.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { RSEQ_SIGNATURE = 0x53053053, RSEQ_LEAST_SIZE = 32 };

// Offsets from the thread pointer, which are the same for every thread.
static struct {
    bool known;
    ptrdiff_t cached_id, cleared_at_exit, rseq;
    unsigned rseq_size; // 0 if glibc does not use restartable sequences
} layout;

// On x86-64 a pthread_t is the thread pointer.
static char *thread_pointer(void) {
    return (char *)pthread_self(); // NOLINT(performance-no-int-to-ptr)
}

static pid_t thread_id(void) {
    return (pid_t)syscall(SYS_gettid);
}

// glibc tells debuggers where the id is since 2.34, and some kernels tell which word they clear. Where only one of the
// two answers, they are taken to be the same word.
static bool find_id_words(void) {
    char *self = thread_pointer();
    const uint32_t *field = dlsym(RTLD_DEFAULT, "_thread_db_pthread_tid"); // bits, count, offset
    char *cleared = NULL;
    if (prctl(PR_GET_TID_ADDRESS, &cleared) != 0)
        cleared = NULL;
    if (!dlsym(RTLD_DEFAULT, "gnu_get_libc_version") || (!field && !cleared))
        return false;
    layout.cached_id = field ? (ptrdiff_t)field[2] : cleared - self;
    layout.cleared_at_exit = cleared ? cleared - self : layout.cached_id;
    return *(pid_t *)(self + layout.cached_id) == thread_id();
}

static void find_rseq_area(void) {
    const ptrdiff_t *offset = dlsym(RTLD_DEFAULT, "__rseq_offset");
    const unsigned *size = dlsym(RTLD_DEFAULT, "__rseq_size");
    if (offset && size && *size) {
        layout.rseq = *offset;
        layout.rseq_size = *size < RSEQ_LEAST_SIZE ? RSEQ_LEAST_SIZE : *size;
    }
}

bool identity_prepare(Text *reason) {
    if (layout.known)
        return true;
    find_rseq_area();
    layout.known = find_id_words();
    if (!layout.known)
        text_set(reason, "snapshots need glibc 2.34 or later", NULL);
    return layout.known;
}

void identity_save(Identity *self) {
    char *base = thread_pointer();
    *self = (Identity){
        .thread_pointer = base,
        .cached_id = (pid_t *)(base + layout.cached_id),
        .cleared_at_exit = (pid_t *)(base + layout.cleared_at_exit),
    };
    syscall(SYS_get_robust_list, 0, &self->robust_list, &self->robust_list_size);
    prctl(PR_GET_NAME, self->name);
}

// Without this, sched_getcpu() would report the same processor for ever.
static void register_rseq(const Identity *self) {
    struct rseq *area = (struct rseq *)(self->thread_pointer + layout.rseq);
    // EBUSY: the thread that forked has kept its registration.
    if (syscall(SYS_rseq, area, layout.rseq_size, 0, RSEQ_SIGNATURE) != 0 && errno != EBUSY)
        area->cpu_id = (uint32_t)RSEQ_CPU_ID_REGISTRATION_FAILED;
}

void identity_assume(const Identity *self) {
    *self->cached_id = thread_id();
    syscall(SYS_set_tid_address, self->cleared_at_exit);
    if (self->robust_list)
        syscall(SYS_set_robust_list, self->robust_list, self->robust_list_size);
    if (layout.rseq_size)
        register_rseq(self);
    prctl(PR_SET_NAME, self->name);
}
