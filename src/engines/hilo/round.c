#include "engines/hilo/round.h"

#include <stdlib.h>

talus_hilo_work *talus_hilo_work_new(talus_hilo_play play, unsigned players)
{
    talus_hilo_work *work = calloc(1, sizeof *work);
    if (!work) {
        return NULL;
    }
    const size_t width = talus_hilo_slot(play, players + 1);
    const size_t seats = talus_hilo_seats(play, players);
    work->settled = calloc(seats, sizeof *work->settled);
    work->choices = calloc(talus_hilo_node((unsigned)seats, 0), sizeof *work->choices);
    work->weights = calloc(players + 1, sizeof *work->weights);
    work->alive = calloc(players, sizeof *work->alive);
    work->called_higher = calloc(players, sizeof *work->called_higher);
    bool has_memory = work->settled && work->choices && work->weights && work->alive &&
                      work->called_higher;
    for (size_t i = 0; i < TALUS_HILO_OUTCOMES; i++) {
        work->outlook.rows[i] = calloc(width, sizeof(double));
        has_memory = has_memory && work->outlook.rows[i];
    }
    /* After i calls there are i + 1 nodes, each with at most seats - i + 1 endings. */
    for (size_t i = 0; i < TALUS_COUNT(work->endings); i++) {
        work->endings[i] = calloc(seats + 1, sizeof *work->endings[i]);
        work->ending_chances[i] = calloc((seats + 2) * (seats + 2) / 4, sizeof(double));
        has_memory = has_memory && work->endings[i] && work->ending_chances[i];
    }
    if (!has_memory) {
        talus_hilo_work_free(work);
        return NULL;
    }
    return work;
}

void talus_hilo_work_free(talus_hilo_work *work)
{
    if (!work) {
        return;
    }
    for (size_t i = 0; i < TALUS_HILO_OUTCOMES; i++) {
        free(work->outlook.rows[i]);
    }
    for (size_t i = 0; i < TALUS_COUNT(work->endings); i++) {
        free(work->endings[i]);
        free(work->ending_chances[i]);
    }
    free(work->settled);
    free(work->choices);
    free(work->weights);
    free(work->alive);
    free(work->called_higher);
    free(work);
}
