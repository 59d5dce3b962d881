#include "editor/app/application.h"

int main(int argc, char **argv)
{
    return gesso_application_run(argc, argv);
}
