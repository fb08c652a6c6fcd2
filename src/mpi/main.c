/* talus-mpi: `toads census` across the ranks that mpirun starts. Only rank 0 prints. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/terminal.h"
#include "commands/toads/census.h"
#include "mpi/ranks.h"

/* As global as MPI's own state: a handler has no argument that could carry it. */
static talus_mpi_world world;
static unsigned threads_asked;

static talus_status count_on_all_ranks(talus_toads_census *census,
                                       const talus_toads_census_hooks *hooks,
                                       talus_ctx *ctx)
{
    talus_mpi_send_job(&world,
                       (talus_mpi_job){census->length, threads_asked, ctx->portable});
    return talus_mpi_deal(census, hooks, &world, ctx);
}

static talus_status run_census(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    threads_asked = ctx->threads;
    talus_mpi_share_machine(ctx, &world);
    const talus_status status =
        talus_census_answer(report, call, count_on_all_ranks, ctx);
    talus_report_fact(report, "ranks", NULL, talus_int(world.rank_count));
    talus_report_fact(report, "classes_from_other_ranks", NULL,
                      talus_int(world.classes_from_workers));
    return status;
}

static int run_dealer(const char *const *words, size_t count)
{
    talus_command command = talus_command_toads_census;
    command.run = run_census;
    if (count >= 2 && strcmp(words[0], "toads") == 0 && strcmp(words[1], "census") == 0) {
        return talus_cli_run(&command, words + 2, count - 2);
    }
    if (count == 1 && strcmp(words[0], "--help") == 0) {
        return talus_cli_run(&command, words, count);
    }
    talus_terminal_complain("talus-mpi runs one command, as in: "
                            "mpirun -n 4 talus-mpi toads census 24");
    return 2;
}

static int count_ranks_on_machine(void)
{
    MPI_Comm machine;
    int count = 1;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &count);
    MPI_Comm_free(&machine);
    return count;
}

int main(int argc, char **argv)
{
    /* The hooks of a census run on any of its threads, one at a time. */
    int support = MPI_THREAD_SINGLE;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &support);
    if (support < MPI_THREAD_SERIALIZED) {
        talus_terminal_complain("this MPI was built without support for threads");
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &world.rank_count);
    world.ranks_on_machine = count_ranks_on_machine();

    int code = EXIT_SUCCESS;
    if (rank == TALUS_MPI_DEALER) {
        code = run_dealer((const char *const *)argv + 1, (size_t)argc - 1);
        if (!world.has_sent_job) {
            talus_mpi_send_job(&world, (talus_mpi_job){0});
        }
        if (world.workers_busy > 0) {
            MPI_Abort(MPI_COMM_WORLD, code);
        }
    } else {
        talus_mpi_work(&world);
    }
    MPI_Finalize();
    return code;
}
