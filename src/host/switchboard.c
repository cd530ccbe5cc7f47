#include "host/switchboard.h"

#include "platform/mapping.h"

typedef struct {
    gint64 steps_left;
    gint32 mutant; // that of the armed site which was visited last
    gint32 ran_away;
    gint32 free_visits, padding;
    struct {
        guint32 hits;
        guint32 armed; // the number of the mutant that is on here, or 0
    } sites[];
} Board;

struct Switchboard {
    volatile Board *board;
    guint site_count;
    GArray *armed; // sites
    gint64 budget;
    gint64 steps_left_at_harvest;
};

static gsize board_size(guint site_count) {
    return sizeof(Board) + site_count * sizeof(((Board *)NULL)->sites[0]);
}

Switchboard *switchboard_new(const char *path, guint site_count, GError **error) {
    Board *board = mapping_new(path, board_size(site_count), error);
    if (!board)
        return NULL;
    Switchboard *self = g_new(Switchboard, 1);
    *self = (Switchboard){.board = board, .site_count = site_count, .armed = g_array_new(FALSE, FALSE, sizeof(guint))};
    switchboard_allow_steps(self, G_MAXINT64);
    return self;
}

void switchboard_free(Switchboard *self) {
    mapping_free((void *)self->board, board_size(self->site_count));
    g_array_unref(self->armed);
    g_free(self);
}

void switchboard_arm(Switchboard *self, guint mutant, const GArray *sites) {
    for (guint i = 0; i < sites->len; i++) {
        self->board->sites[g_array_index(sites, guint, i)].armed = mutant;
        self->board->sites[g_array_index(sites, guint, i)].hits = 0;
    }
    g_array_append_vals(self->armed, sites->data, sites->len);
}

void switchboard_disarm(Switchboard *self) {
    for (guint i = 0; i < self->armed->len; i++)
        self->board->sites[g_array_index(self->armed, guint, i)].armed = 0;
    g_array_set_size(self->armed, 0);
    self->board->free_visits = 0;
}

void switchboard_count_roughly(Switchboard *self) {
    self->board->free_visits = FREE_VISITS;
}

gboolean switchboard_has_hits(const Switchboard *self, const GArray *sites) {
    for (guint i = 0; i < sites->len; i++)
        if (self->board->sites[g_array_index(sites, guint, i)].hits)
            return TRUE;
    return FALSE;
}

void switchboard_allow_steps(Switchboard *self, gint64 budget) {
    self->board->steps_left = self->budget = budget;
    self->board->ran_away = 0;
    self->steps_left_at_harvest = -1;
}

gint64 switchboard_steps_taken(const Switchboard *self) {
    return self->budget - self->board->steps_left;
}

gboolean switchboard_ran_away(const Switchboard *self) {
    return self->board->ran_away != 0;
}

void switchboard_harvest(Switchboard *self, GArray *hits) {
    if (self->steps_left_at_harvest == self->board->steps_left)
        return;
    self->steps_left_at_harvest = self->board->steps_left;
    for (guint32 site = 0; site < self->site_count; site++) {
        Hit hit = {site, self->board->sites[site].hits};
        if (hit.count == 0)
            continue;
        self->board->sites[site].hits = 0;
        if (hits)
            g_array_append_val(hits, hit);
    }
}
