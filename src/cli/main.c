#include "cli/cli.h"

int main(int argc, char **argv)
{
    return talus_cli_main(argc, argv);
}
