subdir('widgets')
subdir('curves')
subdir('particles')
subdir('shader')
