#include "engines/hearts/replay.h"

#include "base/context.h"
#include "engines/hearts/model.h"

talus_status talus_hearts_go_through(talus_hearts_reading *reading,
                                     const talus_hearts_replay *replay, talus_ctx *ctx)
{
    size_t count = 0;
    const talus_hearts_step *steps = talus_hearts_game_steps(&count, replay->game);
    talus_hearts_memory memory;
    talus_hearts_memory_init(&memory);
    talus_hearts_game *again = NULL;
    const talus_hearts_start start = talus_hearts_game_start(replay->game);
    talus_status status =
        talus_hearts_game_new(&again, talus_hearts_game_setup(replay->game), ctx);
    TALUS_THEN(status, talus_hearts_game_join(again, &start, ctx));
    for (size_t i = 0; i < count && status == TALUS_OK; i++) {
        talus_hearts_view view;
        talus_hearts_game_view(&view, again, replay->seat);
        if (replay->visit) {
            replay->visit(i, &view, &memory.reading, replay->state);
        }
        status = talus_hearts_game_move(again, steps[i].move, ctx);
        if (steps[i].phase == TALUS_HEARTS_PLAY && view.played_count == DECK - 1 &&
            replay->model && replay->model->wits) {
            view.played[view.played_count++] =
                (talus_hearts_card)talus_lowest_bit(steps[i].move);
            view.hand = 0;
            view.phase = TALUS_HEARTS_OVER;
            TALUS_THEN(status, talus_hearts_remember(&memory, &view, replay->model, ctx));
        }
    }
    talus_hearts_game_free(again);
    if (status == TALUS_OK) {
        *reading = memory.reading;
    }
    return status;
}

talus_status talus_hearts_game_reading(talus_hearts_reading *reading,
                                       const talus_hearts_game *game, unsigned seat,
                                       const talus_hearts_model *model, talus_ctx *ctx)
{
    const talus_hearts_replay replay = {.game = game, .model = model, .seat = seat};
    return talus_hearts_go_through(reading, &replay, ctx);
}
