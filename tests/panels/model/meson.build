windowless_tests += {'model-viewer': {'sources': files('test-model-viewer.c'), 'needs': [model_tool]}}
