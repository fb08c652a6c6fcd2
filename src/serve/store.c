#include "serve/store.h"

#include <stdlib.h>

#include "base/context.h"
#include "serve/schema.h"
#include "system/threads.h"

typedef struct task {
    struct task *next;
    talus_store_step step;
    talus_exchange *exchange;
    bool writes;
    talus_mutex lock; /* its own, so that those who wake do not hold up the clerk */
    bool is_done;
    talus_condition has_ended;
} task;

struct talus_store {
    talus_sql sql; /* only the clerk touches it */
    talus_thread clerk;
    talus_mutex lock;
    talus_condition has_work;
    task *first;
    task *last;
    bool is_closing;
    bool must_empty_log; /* only the clerk touches it */
};

static bool is_disk_failure(int failure)
{
    return failure == SQLITE_FULL || failure == SQLITE_IOERR;
}

static void reply_failure(talus_exchange *exchange, int failure, bool writes)
{
    const char *effect = writes ? "this was not saved" : "the database cannot be read";
    if (failure == SQLITE_BUSY || failure == SQLITE_LOCKED) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_BUSY, NULL,
                          "%s: another program is using the database; try again", effect);
        return;
    }
    talus_reply_error(&exchange->reply,
                      is_disk_failure(failure) ? TALUS_HTTP_NOT_STORED
                                               : TALUS_HTTP_FAILED,
                      NULL, "%s: %s%s", effect, sqlite3_errstr(failure),
                      failure == SQLITE_IOERR ? " (is the server's disk full?)" : "");
}

static void finish(task *work)
{
    talus_mutex_lock(&work->lock);
    work->is_done = true;
    talus_condition_wake_one(&work->has_ended);
    talus_mutex_unlock(&work->lock);
}

/* All the writes are stored or, if the database fails, none is. Returns the failure. */
static int try_writes(talus_sql *sql, task *writes)
{
    talus_sql_rows(sql, "BEGIN IMMEDIATE", "[]");
    for (const task *next = writes; next && !sql->failure; next = next->next) {
        talus_sql_rows(sql, "SAVEPOINT step", "[]");
        next->exchange->reply.status = 0;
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
    return failure;
}

static void run_writes(talus_store *store, task *writes)
{
    int failure = try_writes(&store->sql, writes);
    if (is_disk_failure(failure) && talus_schema_empty_log(&store->sql)) {
        failure = try_writes(&store->sql, writes);
    }
    for (const task *next = writes; next; next = next->next) {
        store->must_empty_log |= next->exchange->has_erased;
    }
    if (store->must_empty_log) {
        store->must_empty_log = !talus_schema_empty_log(&store->sql);
    }
    while (writes) {
        task *finished = writes;
        writes = writes->next;
        if (failure) {
            reply_failure(finished->exchange, failure, true);
        }
        finish(finished);
    }
}

/* Reads go first and apart, so that they never see a write that may yet be lost. */
static void run_batch(talus_store *store, task *batch)
{
    talus_sql *sql = &store->sql;
    task *writes = NULL;
    task **end = &writes;
    talus_sql_begin_reading(sql);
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
        finish(next);
    }
    talus_sql_end_reading(sql);
    if (writes) {
        run_writes(store, writes);
    }
}

static void *run_clerk(void *state)
{
    talus_store *store = state;
    for (;;) {
        talus_mutex_lock(&store->lock);
        while (!store->first && !store->is_closing) {
            talus_condition_wait(&store->has_work, &store->lock);
        }
        task *batch = store->first;
        store->first = store->last = NULL;
        talus_mutex_unlock(&store->lock);
        if (!batch) {
            return NULL;
        }
        run_batch(store, batch);
    }
}

static void submit(talus_store *store, task *work)
{
    talus_mutex_init(&work->lock);
    talus_condition_init(&work->has_ended);
    talus_mutex_lock(&store->lock);
    *(store->last ? &store->last->next : &store->first) = work;
    store->last = work;
    talus_condition_wake_one(&store->has_work);
    talus_mutex_unlock(&store->lock);
    talus_mutex_lock(&work->lock);
    while (!work->is_done) {
        talus_condition_wait(&work->has_ended, &work->lock);
    }
    talus_mutex_unlock(&work->lock);
    talus_mutex_clear(&work->lock);
    talus_condition_clear(&work->has_ended);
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
    talus_mutex_init(&opened->lock);
    talus_condition_init(&opened->has_work);
    talus_status status = talus_schema_open(&opened->sql, path, ctx);
    if (status == TALUS_OK && !talus_thread_start(&opened->clerk, run_clerk, opened)) {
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
    talus_mutex_lock(&store->lock);
    store->is_closing = true;
    talus_condition_wake_one(&store->has_work);
    talus_mutex_unlock(&store->lock);
    talus_thread_join(store->clerk);
    talus_sql_close(&store->sql);
    free(store);
}
