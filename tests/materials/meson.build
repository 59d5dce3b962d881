subdir('compiler')
subdir('editing')
subdir('syntax')

windowless_tests += {'material': {'sources': files('material.c', 'sample-effect.c'), 'needs': [materials]}}
windowless_tests += {'supplied': {'sources': files('test-supplied.c'), 'needs': [materials]}}
