windowless_tests += {'worker': {'sources': files('test-worker.c'), 'needs': [worker]}}
