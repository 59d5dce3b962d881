#include "tests/runtime/play/levels.h"

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_body_tests();
    add_capsule_tests();
    add_ground_tests();
    add_actor_tests();
    add_script_tests();
    add_splash_tests();
    add_floating_tests();
    return test_run();
}
