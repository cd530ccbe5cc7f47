// What allele and its preloaded monitor agree on.
#pragma once

// The variable that names the process's own folder. Writes inside it are free, and not logged.
#define MONITOR_FOLDER "ALLELE_STATION"

// In that folder. The log has a record for each write outside: a WriteKind, the real path and a NUL.
#define MONITOR_LOG "writes"

// In that folder, if the process is confined: such records, from the unmutated suite. Its modification time is that
// of the start of the run. No file that is older may be changed or removed, unless it is listed here.
#define MONITOR_PERMITS "permits"

typedef enum { WRITE_CREATED = '+', WRITE_CHANGED = '=', WRITE_REMOVED = '-', WRITE_REFUSED = '!' } WriteKind;
