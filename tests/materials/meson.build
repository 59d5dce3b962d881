subdir('compiler')
subdir('editing')
subdir('syntax')
