subdir('widgets')
subdir('shader')
subdir('particles')
subdir('texture')
