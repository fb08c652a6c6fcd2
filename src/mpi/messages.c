#include "mpi/messages.h"

#include <mpi.h>

#include "system/threads.h"

/* MPI's default handler ends the whole job on an error, so no call needs checking. */

void talus_mpi_send(int rank, talus_mpi_tag tag, const void *bytes, size_t size)
{
    MPI_Send(bytes, (int)size, MPI_BYTE, rank, (int)tag, MPI_COMM_WORLD);
}

void talus_mpi_receive(void *bytes, size_t size, int rank, talus_mpi_tag tag)
{
    for (;;) {
        int has_come = 0;
        MPI_Iprobe(rank, (int)tag, MPI_COMM_WORLD, &has_come, MPI_STATUS_IGNORE);
        if (has_come) {
            break;
        }
        talus_mpi_pause();
    }
    MPI_Recv(bytes, (int)size, MPI_BYTE, rank, (int)tag, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
}

bool talus_mpi_peek(int *rank, talus_mpi_tag *tag)
{
    int has_come = 0;
    MPI_Status envelope;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &has_come, &envelope);
    if (has_come) {
        *rank = envelope.MPI_SOURCE;
        *tag = (talus_mpi_tag)envelope.MPI_TAG;
    }
    return has_come;
}

void talus_mpi_pause(void)
{
    talus_sleep(0.0005);
}
