/* Levels for the tests of playing. */
#pragma once

#include "runtime/play/play.h"
#include "tests/support/support.h"

#define FLOOR "<box name='Floor' position='0 -0.5 0' size='40 1 40'/>"

/* Of those entities. Any model is a square sheet 1 m across, of many triangles, some of which have no area. */
GessoGeometry *make_geometry(const char *format, ...) G_GNUC_PRINTF(1, 2);

void assert_finding(const GessoFindings *findings, const char *text);
void assert_no_findings(const GessoFindings *findings);

void add_body_tests(void);
void add_capsule_tests(void);
void add_ground_tests(void);
void add_actor_tests(void);
void add_script_tests(void);
void add_splash_tests(void);
void add_floating_tests(void);
