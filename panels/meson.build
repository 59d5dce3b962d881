subdir('widgets')
subdir('shader')
