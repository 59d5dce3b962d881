subdir('source')
