stock_data += fs.copyfile('project.xml', install: true, install_dir: shipped_folder / 'examples')
subdir('effects')
subdir('materials')
subdir('embedding')
