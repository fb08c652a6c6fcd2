#include "support/server.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

talus_test_server talus_test_server_start(const char *setup, const char *database)
{
    talus_test_server server = {0};
    int ends[2];
    if (pipe(ends) != 0) {
        return server;
    }
    const char *folder = getenv("TALUS_FOLDER"); /* of another build to test */
    char line[1024];
    snprintf(line, sizeof line, "%s\nexec '%s/talus' serve --port 0 --database '%s'",
             setup, folder ? folder : TALUS_BUILD_DIR, database);
    server.process = fork();
    if (server.process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL); /* a failed test leaves no server behind */
        dup2(ends[1], STDOUT_FILENO);
        execl("/bin/sh", "sh", "-c", line, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    char address[64] = "";
    if (read(ends[0], address, sizeof address - 1) > 0 && strrchr(address, ':')) {
        server.port = (unsigned)strtoul(strrchr(address, ':') + 1, NULL, 10);
    }
    close(ends[0]);
    return server;
}

int talus_test_server_stop(talus_test_server *server, int signal_number)
{
    int ending = 0;
    if (signal_number == SIGTERM && getenv("TALUS_FOLDER")) {
        signal_number = SIGINT; /* the only request to stop that wine passes on */
    }
    if (server->process <= 0 || kill(server->process, signal_number) != 0 ||
        waitpid(server->process, &ending, 0) < 0) {
        return -1;
    }
    *server = (talus_test_server){0};
    return WIFEXITED(ending) ? WEXITSTATUS(ending) : -1;
}

static void hang_up(talus_test_client *client)
{
    if (client->socket > 0) {
        close(client->socket);
    }
    client->socket = 0;
}

static bool dial(talus_test_client *client)
{
    if (client->socket > 0) {
        return true;
    }
    const struct sockaddr_in loopback = {.sin_family = AF_INET,
                                         .sin_port = htons((uint16_t)client->port),
                                         .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const struct timeval patience = {.tv_sec = 90};
    client->socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(client->socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    return connect(client->socket, (const struct sockaddr *)&loopback, sizeof loopback) ==
           0;
}

static bool read_reply(talus_test_client *client)
{
    for (;;) {
        const char *text = talus_buffer_text(&client->reply);
        const char *gap = strstr(text, "\r\n\r\n");
        const char *length = strstr(text, "Content-Length: ");
        if (gap && length && strlen(gap + 4) >= strtoul(strchr(length, ' '), NULL, 10)) {
            client->body = gap + 4;
            return true;
        }
        char chunk[1 << 14];
        const ssize_t got = recv(client->socket, chunk, sizeof chunk, 0);
        if (got <= 0) {
            return false;
        }
        talus_buffer_add(&client->reply, chunk, (size_t)got);
    }
}

int talus_test_send_raw(talus_test_client *client, const char *request)
{
    talus_buffer_truncate(&client->reply, 0);
    json_decref(client->json);
    client->json = NULL;
    client->body = "";
    if (!dial(client) ||
        send(client->socket, request, strlen(request), MSG_NOSIGNAL) < 0 ||
        !read_reply(client)) {
        hang_up(client);
        return 0;
    }
    const char *reply = talus_buffer_text(&client->reply);
    if (strstr(reply, "Connection: close")) {
        hang_up(client);
    }
    client->json = json_loads(client->body, 0, NULL);
    return (int)strtol(reply + strlen("HTTP/1.1"), NULL, 10);
}

int talus_test_send(talus_test_client *client, const char *key, const char *body,
                    const char *format, ...)
{
    talus_buffer request = {0};
    va_list arguments;
    va_start(arguments, format);
    talus_buffer_vprintf(&request, format, arguments);
    va_end(arguments);
    talus_buffer_printf(&request, " HTTP/1.1\r\nHost: 127.0.0.1:%u\r\n", client->port);
    if (key) {
        talus_buffer_printf(&request, "Authorization: Bearer %s\r\n", key);
    }
    talus_buffer_printf(&request, "Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    const int status = talus_test_send_raw(client, talus_buffer_text(&request));
    talus_buffer_clear(&request);
    return status;
}

void talus_test_client_clear(talus_test_client *client)
{
    hang_up(client);
    talus_buffer_clear(&client->reply);
    json_decref(client->json);
    *client = (talus_test_client){.port = client->port};
}
