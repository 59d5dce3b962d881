subdir('shader')
subdir('widgets')
