#include "serve/store.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

#include "base/context.h"
#include "serve/schema.h"

typedef struct task {
    struct task *next;
    talus_store_step step;
    talus_exchange *exchange;
    bool writes;
    sem_t done;
} task;

struct talus_store {
    talus_sql sql; /* only the clerk touches it */
    pthread_t clerk;
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    task *first;
    task *last;
    bool is_closing;
};

static void reply_failure(talus_exchange *exchange, int failure, bool writes)
{
    const bool is_disk = failure == SQLITE_FULL || failure == SQLITE_IOERR;
    talus_reply_error(
        &exchange->reply, is_disk ? TALUS_HTTP_NOT_STORED : TALUS_HTTP_FAILED, NULL,
        "%s: %s%s", writes ? "this was not saved" : "the database cannot be read",
        sqlite3_errstr(failure),
        failure == SQLITE_IOERR ? " (is the server's disk full?)" : "");
}

/* All the writes are stored or, if the database fails, none is. */
static void run_writes(talus_sql *sql, task *writes)
{
    talus_sql_rows(sql, "BEGIN IMMEDIATE", "[]");
    for (const task *next = writes; next && !sql->failure; next = next->next) {
        talus_sql_rows(sql, "SAVEPOINT step", "[]");
        next->step(next->exchange, sql);
        if (talus_reply_is_error(&next->exchange->reply)) {
            talus_sql_rows(sql, "ROLLBACK TO step", "[]");
        }
        talus_sql_rows(sql, "RELEASE step", "[]");
    }
    talus_sql_rows(sql, "COMMIT", "[]");
    const int failure = sql->failure;
    talus_sql_forget(sql);
    if (failure) {
        sqlite3_exec(sql->connection, "ROLLBACK", NULL, NULL, NULL);
    }
    while (writes) {
        task *finished = writes;
        writes = writes->next;
        if (failure) {
            reply_failure(finished->exchange, failure, true);
        }
        sem_post(&finished->done);
    }
}

/* Reads go first and apart, so that they never see a write that may yet be lost. */
static void run_batch(talus_sql *sql, task *batch)
{
    task *writes = NULL;
    task **end = &writes;
    while (batch) {
        task *next = batch;
        batch = batch->next;
        if (next->writes) {
            next->next = NULL;
            *end = next;
            end = &next->next;
            continue;
        }
        next->step(next->exchange, sql);
        if (sql->failure) {
            reply_failure(next->exchange, sql->failure, false);
        }
        talus_sql_forget(sql);
        sem_post(&next->done);
    }
    if (writes) {
        run_writes(sql, writes);
    }
}

static void *run_clerk(void *state)
{
    talus_store *store = state;
    for (;;) {
        pthread_mutex_lock(&store->lock);
        while (!store->first && !store->is_closing) {
            pthread_cond_wait(&store->has_work, &store->lock);
        }
        task *batch = store->first;
        store->first = store->last = NULL;
        pthread_mutex_unlock(&store->lock);
        if (!batch) {
            return NULL;
        }
        run_batch(&store->sql, batch);
    }
}

static void submit(talus_store *store, task *work)
{
    sem_init(&work->done, 0, 0);
    pthread_mutex_lock(&store->lock);
    *(store->last ? &store->last->next : &store->first) = work;
    store->last = work;
    pthread_cond_signal(&store->has_work);
    pthread_mutex_unlock(&store->lock);
    while (sem_wait(&work->done) != 0) {
        /* A signal broke the wait. */
    }
    sem_destroy(&work->done);
}

void talus_store_read(talus_store *store, talus_store_step step, talus_exchange *exchange)
{
    submit(store, &(task){.step = step, .exchange = exchange});
}

void talus_store_write(talus_store *store, talus_store_step step,
                       talus_exchange *exchange)
{
    submit(store, &(task){.step = step, .exchange = exchange, .writes = true});
}

talus_status talus_store_open(talus_store **store, const char *path, talus_ctx *ctx)
{
    talus_store *opened = calloc(1, sizeof *opened);
    if (!opened) {
        return talus_fail_memory(ctx, "the database");
    }
    pthread_mutex_init(&opened->lock, NULL);
    pthread_cond_init(&opened->has_work, NULL);
    talus_status status = talus_schema_open(&opened->sql, path, ctx);
    if (status == TALUS_OK &&
        pthread_create(&opened->clerk, NULL, run_clerk, opened) != 0) {
        status = talus_fail_memory(ctx, "the database's thread");
    }
    if (status != TALUS_OK) {
        talus_sql_close(&opened->sql);
        free(opened);
        return status;
    }
    *store = opened;
    return TALUS_OK;
}

void talus_store_close(talus_store *store)
{
    if (!store) {
        return;
    }
    pthread_mutex_lock(&store->lock);
    store->is_closing = true;
    pthread_cond_signal(&store->has_work);
    pthread_mutex_unlock(&store->lock);
    pthread_join(store->clerk, NULL);
    talus_sql_close(&store->sql);
    free(store);
}
