// The snapshot's end of the socket to allele.
#pragma once

#include "snapshot/text.h"

enum { CHANNEL_CLOSED = -1 };

// Sends one line: `word`, and `detail` as a second field unless it is NULL. The next read finds a broken socket.
void channel_send(int channel, const char *word, const Text *detail);

// Waits for one byte and returns it, or CHANNEL_CLOSED. Sets `attached` if a descriptor came with it.
int channel_receive(int channel, int *attached);
