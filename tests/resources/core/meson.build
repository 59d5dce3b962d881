windowless_tests += {'core': {'sources': files('test-core.c'), 'needs': [core]}}
