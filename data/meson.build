# A build tree has the layout of the installed folder, so programs find the same files in both.
shipped_folder = get_option('datadir') / 'gesso'
stock_data = []
subdir('effects')
subdir('textures')
subdir('environments')
subdir('gallery')
subdir('thumbnails')
subdir('models')
subdir('particles')
