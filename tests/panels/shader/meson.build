subdir('source')

windowless_tests += {'slot-guess': {'sources': files('test-slot-guess.c'), 'needs': [shader_tool]}}
