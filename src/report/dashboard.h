// Uploads the JSON report to a server with the API of Stryker's dashboard.
#pragma once

#include "report/console.h"

#define DASHBOARD_KEY_VARIABLE "STRYKER_DASHBOARD_API_KEY"

// Any but the address may be NULL.
typedef struct {
    const char *address, *key;
    const char *project, *version, *module;
} DashboardOptions;

typedef struct Dashboard Dashboard;

// Sends nothing, so that a fault in the options shows before a long run. A missing project or version is that of the
// git repository around the current folder.
Dashboard *dashboard_new(const DashboardOptions *options, Console *console, GError **error);
void dashboard_free(Dashboard *self);

gboolean dashboard_upload(const Report *report, Console *console, GError **error);

// "github.com/shop/cart" for any address of that repository, or NULL. The caller frees it.
char *dashboard_project_of(const char *remote);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dashboard, dashboard_free)
