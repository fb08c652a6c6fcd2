#include "serve/schema.h"

#include <stdlib.h>

#include "base/context.h"
#include "serve/names.h"
#include "system/file.h"

#define BUSY_MILLISECONDS 2000
#define APPLICATION_ID 1413565523 /* "TALS" */
#define QUOTED(number) #number
#define QUOTED_VALUE(macro) QUOTED(macro)

/*
 * Step i takes the file from format i to format i + 1. A released step never changes.
 *
 * A move holds its team's totals after it, so undoing one needs no arithmetic. An undone
 * move stays, marked, so that a phone's late retry cannot bring it back.
 */
static const char *const migrations[] = {
    "BEGIN IMMEDIATE;"
    "CREATE TABLE classes ("
    " id INTEGER PRIMARY KEY, code TEXT NOT NULL UNIQUE, key TEXT NOT NULL,"
    " name TEXT NOT NULL, open INTEGER NOT NULL DEFAULT 1,"
    " version INTEGER NOT NULL DEFAULT 0);"
    "CREATE TABLE teams ("
    " id INTEGER PRIMARY KEY AUTOINCREMENT,"
    " class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,"
    " key TEXT NOT NULL, name TEXT NOT NULL COLLATE NOCASE, rule TEXT,"
    " UNIQUE (class, name));"
    "CREATE TABLE moves ("
    " team INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE,"
    " number INTEGER NOT NULL, id TEXT NOT NULL, undone INTEGER NOT NULL DEFAULT 0,"
    " pig1 TEXT, pig2 TEXT, outcome TEXT NOT NULL, points INTEGER NOT NULL,"
    " score INTEGER NOT NULL, turn INTEGER NOT NULL, rolls INTEGER NOT NULL,"
    " games INTEGER NOT NULL,"
    " PRIMARY KEY (team, number), UNIQUE (team, id)) WITHOUT ROWID;"
    "CREATE TABLE tallies ("
    " id INTEGER PRIMARY KEY AUTOINCREMENT,"
    " class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,"
    " name TEXT NOT NULL, base64 TEXT NOT NULL);"
    "PRAGMA application_id = " QUOTED_VALUE(APPLICATION_ID) ";"
                                                            "PRAGMA user_version = 1;"
                                                            "COMMIT",

    /*
     * A class of format 1 hid nothing, and its teams played alone. `version` counts every
     * change, and `pace` those that phones are told of. `claim` is the key of a phone
     * that asks for the team. In a move, `score` is Us's, and `mover` has the dice after
     * it.
     */
    "BEGIN IMMEDIATE;"
    "ALTER TABLE classes ADD rules TEXT NOT NULL DEFAULT 'worksheet';"
    "ALTER TABLE classes ADD stage TEXT NOT NULL DEFAULT 'reveal';"
    "ALTER TABLE classes ADD is_live INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE classes ADD pace INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE classes ADD pass TEXT;"
    "UPDATE classes SET pass = lower(hex(randomblob(8)));"
    "ALTER TABLE teams ADD sides INTEGER NOT NULL DEFAULT 1;"
    "ALTER TABLE teams ADD claim TEXT;"
    "ALTER TABLE moves ADD side INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE moves ADD mover INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE moves ADD them INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE tallies ADD corrections TEXT NOT NULL DEFAULT '{}';"
    "CREATE TABLE rounds ("
    " id INTEGER PRIMARY KEY AUTOINCREMENT,"
    " class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,"
    " game TEXT NOT NULL, contest INTEGER NOT NULL, number INTEGER NOT NULL DEFAULT 1,"
    " leg INTEGER NOT NULL DEFAULT 0, stake INTEGER NOT NULL DEFAULT 0,"
    " asks INTEGER NOT NULL DEFAULT 0, locked INTEGER NOT NULL DEFAULT 0,"
    " over INTEGER NOT NULL DEFAULT 0, playing INTEGER NOT NULL DEFAULT 0,"
    " top_score INTEGER NOT NULL DEFAULT 0, draw TEXT, firsts INTEGER, seconds INTEGER);"
    "CREATE INDEX rounds_by_class ON rounds (class);"
    "CREATE TABLE seats ("
    " round INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,"
    " team INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE,"
    " plays INTEGER NOT NULL, score INTEGER NOT NULL, call INTEGER,"
    " PRIMARY KEY (round, team)) WITHOUT ROWID;"
    "CREATE INDEX seats_by_team ON seats (team);"
    "PRAGMA user_version = 2;"
    "COMMIT",
};

/*
 * FULL makes a commit wait for the disk: what was acknowledged survives a power cut. The
 * log is emptied at 100 pages, and a large upload does not leave it large.
 */
static const char settings[] =
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
    "PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;"
    "PRAGMA secure_delete = ON; PRAGMA wal_autocheckpoint = 100;"
    "PRAGMA journal_size_limit = 500000";

static talus_status fail_database(const talus_sql *sql, const char *path, talus_ctx *ctx)
{
    return talus_fail(ctx, TALUS_ERR_IO, "cannot use %.300s as the database: %s", path,
                      sqlite3_errmsg(sql->connection));
}

static void compare_names(sqlite3_context *query, int count, sqlite3_value **values)
{
    (void)count;
    const char *a = (const char *)sqlite3_value_text(values[0]);
    const char *b = (const char *)sqlite3_value_text(values[1]);
    sqlite3_result_int(query, a && b && talus_is_same_name(a, b));
}

static talus_status connect_to(talus_sql *sql, const char *path, talus_ctx *ctx)
{
    /* Private, since it holds the keys; and named in full, or SQLite would read a name
     * such as ":memory:" as an instruction. */
    char *full_path = NULL;
    TALUS_TRY(talus_file_make_private(&full_path, path, ctx));
    const int opening = sqlite3_open_v2(
        full_path, &sql->connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    free(full_path);
    if (opening != SQLITE_OK ||
        sqlite3_create_function(sql->connection, "is_same_name", 2, SQLITE_UTF8, NULL,
                                compare_names, NULL, NULL) != SQLITE_OK) {
        return fail_database(sql, path, ctx);
    }
    sqlite3_busy_timeout(sql->connection, BUSY_MILLISECONDS);
    return TALUS_OK;
}

static talus_status read_format(size_t *format, talus_sql *sql, const char *path,
                                talus_ctx *ctx)
{
    const json_t *file = talus_sql_row(sql,
                                       "SELECT application_id, user_version, (SELECT "
                                       "count(*) FROM sqlite_master) AS parts"
                                       " FROM pragma_application_id, pragma_user_version",
                                       "[]");
    if (!file) {
        return fail_database(sql, path, ctx);
    }
    const json_int_t application = talus_row_int(file, "application_id");
    const json_int_t version = talus_row_int(file, "user_version");
    const bool is_new =
        application == 0 && version == 0 && talus_row_int(file, "parts") == 0;
    if (!is_new && (application != APPLICATION_ID || version < 1)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "%.300s is another program's database; choose another file",
                          path);
    }
    if (version > (json_int_t)TALUS_COUNT(migrations)) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "%.300s has format %lld, from a newer talus; this one reads up to "
            "format %zu and has left it untouched",
            path, version, TALUS_COUNT(migrations));
    }
    *format = (size_t)version;
    return TALUS_OK;
}

talus_status talus_schema_open(talus_sql *sql, const char *path, talus_ctx *ctx)
{
    TALUS_TRY(connect_to(sql, path, ctx));
    size_t format = 0;
    talus_status status = read_format(&format, sql, path, ctx);
    talus_sql_forget(sql);
    if (status != TALUS_OK) {
        sqlite3_db_config(sql->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
        return status;
    }
    int result = sqlite3_exec(sql->connection, settings, NULL, NULL, NULL);
    for (; result == SQLITE_OK && format < TALUS_COUNT(migrations); format++) {
        result = sqlite3_exec(sql->connection, migrations[format], NULL, NULL, NULL);
    }
    if (result != SQLITE_OK) {
        return fail_database(sql, path, ctx);
    }
    talus_schema_empty_log(sql);
    return TALUS_OK;
}

bool talus_schema_empty_log(talus_sql *sql)
{
    sqlite3_busy_timeout(sql->connection, 0);
    const int result = sqlite3_wal_checkpoint_v2(sql->connection, NULL,
                                                 SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    sqlite3_busy_timeout(sql->connection, BUSY_MILLISECONDS);
    return result == SQLITE_OK;
}
