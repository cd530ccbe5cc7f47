#include "base/error.h"

gboolean fail(GError **error, ExitCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(ALLELE_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return FALSE;
}

ExitCode error_exit_code(const GError *error) {
    return error->domain == ALLELE_ERROR ? (ExitCode)error->code : EXIT_FAULT;
}
