#include "editor/cli/command.h"

int main(int argc, char **argv)
{
    return gesso_cli_main(argc, argv);
}
