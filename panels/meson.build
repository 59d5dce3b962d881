subdir('widgets')
subdir('shader')
subdir('particles')
