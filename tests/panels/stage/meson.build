windowless_tests += {'stage': {'sources': files('test-stage.c'), 'needs': [stage_geometry]}}
