#include "serve/news.h"

#include "base/bits.h"
#include "base/letters.h"

void talus_news_init(talus_news *news)
{
    talus_mutex_init(&news->lock);
    for (size_t i = 0; i < TALUS_NEWS_CHANNELS; i++) {
        talus_condition_init(&news->channels[i].has_news);
    }
}

static talus_news_channel *channel_of(talus_news *news, const char *code, bool is_phone)
{
    uint64_t hash = 0;
    for (; *code; code++) {
        hash = talus_mix_bits(hash + (unsigned char)talus_to_upper(*code));
    }
    return &news->channels[hash % (TALUS_NEWS_CHANNELS / 2) * 2 + is_phone];
}

talus_news_ticket talus_news_subscribe(talus_news *news, const char *code, bool is_phone)
{
    talus_news_ticket ticket = {.channel = channel_of(news, code, is_phone)};
    talus_mutex_lock(&news->lock);
    ticket.edition = ticket.channel->edition;
    talus_mutex_unlock(&news->lock);
    return ticket;
}

bool talus_news_await(talus_news *news, talus_news_ticket ticket, double deadline)
{
    talus_mutex_lock(&news->lock);
    bool has_time = true;
    while (has_time && !news->has_ended && ticket.channel->edition == ticket.edition) {
        has_time =
            talus_condition_wait_until(&ticket.channel->has_news, &news->lock, deadline);
    }
    const bool has_news = has_time && !news->has_ended;
    talus_mutex_unlock(&news->lock);
    return has_news;
}

static void ring(talus_news_channel *channel)
{
    channel->edition++;
    talus_condition_wake_all(&channel->has_news);
}

void talus_news_publish(talus_news *news, const char *code, talus_audience audience)
{
    if (audience == TALUS_NO_NEWS) {
        return;
    }
    talus_mutex_lock(&news->lock);
    ring(channel_of(news, code, false));
    if (audience == TALUS_NEWS_FOR_ALL) {
        ring(channel_of(news, code, true));
    }
    talus_mutex_unlock(&news->lock);
}

void talus_news_end(talus_news *news)
{
    talus_mutex_lock(&news->lock);
    news->has_ended = true;
    for (size_t i = 0; i < TALUS_NEWS_CHANNELS; i++) {
        ring(&news->channels[i]);
    }
    talus_mutex_unlock(&news->lock);
}
