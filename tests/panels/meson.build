subdir('curves')
subdir('particles')
subdir('shader')
subdir('widgets')
