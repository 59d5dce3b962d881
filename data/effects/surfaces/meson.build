foreach name : [
  'glass.fx',
  'skin.fx',
  'water.fx',
]
  stock_data += fs.copyfile(name, install: true, install_dir: shipped_folder / 'data/effects/surfaces')
endforeach
