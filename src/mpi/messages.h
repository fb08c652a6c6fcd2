/*
 * What the ranks say to each other. Rank 0 deals the classes of a census one at a time,
 * so a faster machine takes more of them. Messages are the bytes of plain structures:
 * every rank runs the same build.
 */
#ifndef TALUS_MPI_MESSAGES_H
#define TALUS_MPI_MESSAGES_H

#include <talus/toads/census.h>

enum {
    TALUS_MPI_DEALER = 0
};

typedef enum {
    TALUS_MPI_JOB,     /* to a worker, once: a talus_mpi_job */
    TALUS_MPI_ASK,     /* to the dealer: nothing */
    TALUS_MPI_CLASS,   /* the reply: a size_t */
    TALUS_MPI_PART,    /* to the dealer: a talus_toads_census_part */
    TALUS_MPI_FAREWELL /* to the dealer, last: a talus_mpi_farewell */
} talus_mpi_tag;

typedef struct {
    unsigned length;  /* 0 if there is nothing to count */
    unsigned threads; /* as the user asked; 0 if they did not */
    bool portable;
} talus_mpi_job;

typedef struct {
    talus_status status;
    char message[TALUS_MESSAGE_SIZE];
} talus_mpi_farewell;

void talus_mpi_send(int rank, talus_mpi_tag tag, const void *bytes, size_t size);

/* Sleeps until the message comes, where MPI would keep a core busy. */
void talus_mpi_receive(void *bytes, size_t size, int rank, talus_mpi_tag tag);

/* Whether a message is waiting; if so, sets its sender and tag. */
bool talus_mpi_peek(int *rank, talus_mpi_tag *tag);

/* Sleeps for a moment. */
void talus_mpi_pause(void);

#endif
