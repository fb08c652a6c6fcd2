/*
 * Lets a request wait until a class changes, so that a phone asks once and is answered
 * when there is something to say. Classes whose codes hash alike wake each other's
 * followers, who look, find nothing, and wait on.
 */
#ifndef TALUS_SERVE_NEWS_H
#define TALUS_SERVE_NEWS_H

#include "system/threads.h"

typedef enum {
    TALUS_NO_NEWS,
    TALUS_NEWS_FOR_SCREENS, /* a move or a call: phones sleep on */
    TALUS_NEWS_FOR_ALL
} talus_audience;

enum {
    TALUS_NEWS_CHANNELS = 128
};

typedef struct {
    talus_condition has_news;
    uint64_t edition;
} talus_news_channel;

typedef struct {
    talus_mutex lock;
    bool has_ended;
    talus_news_channel channels[TALUS_NEWS_CHANNELS];
} talus_news;

/* Taken before looking at the class, so that a change just after the look is not missed.
 */
typedef struct {
    talus_news_channel *channel;
    uint64_t edition;
} talus_news_ticket;

/* `news` starts zeroed. */
void talus_news_init(talus_news *news);

talus_news_ticket talus_news_subscribe(talus_news *news, const char *code, bool is_phone);

/* False once talus_machine_seconds has reached `deadline`, or the news has ended. */
bool talus_news_await(talus_news *news, talus_news_ticket ticket, double deadline);

void talus_news_publish(talus_news *news, const char *code, talus_audience audience);

/* Releases all who wait, now and later. */
void talus_news_end(talus_news *news);

#endif
