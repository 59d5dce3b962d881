stock_data = []
subdir('effects')
subdir('textures')
subdir('environments')
