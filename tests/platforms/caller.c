/* Runs a threaded command that needs GMP and FLINT through a self-contained library. */
#include <stdio.h>
#include <talus/run.h>

int main(void)
{
    talus_ctx ctx = {0};
    talus_result *result = NULL;
    const talus_status status = talus_run(
        &result,
        "{\"command\": \"trees count\", \"arguments\": {\"size\": 200, \"level\": 2}}",
        NULL, &ctx);
    fputs(talus_result_reply(result, NULL), stdout);
    talus_result_free(result);
    return status != TALUS_OK;
}
