// Loaded into the proxy, this writes the bytes that it has allocated to $HEAP_REPORT every second.
// /proc cannot tell those from the freed ones that glibc keeps for reuse.
#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

static void *report(void *path) {
    int file = open(path, O_WRONLY | O_CREAT, 0600);
    for (;; sleep(1)) {
        struct mallinfo2 heap = mallinfo2();
        uint64_t bytes = heap.uordblks + heap.hblkhd;
        if (pwrite(file, &bytes, sizeof bytes, 0) < 0) return NULL;
    }
}

__attribute__((constructor)) static void start(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, report, getenv("HEAP_REPORT"));
}
