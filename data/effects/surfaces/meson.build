foreach name : [
  'glass.fx',
  'skin.fx',
  'water.fx',
  'clouds.fx', 'dissolve.fx', 'flow-map.fx', 'marble.fx', 'normal-map.fx', 'relief.fx', 'scrolling.fx',
  'surface-gradient.fx', 'wood.fx',
]
  stock_data += fs.copyfile(name, install: true, install_dir: shipped_folder / 'data/effects/surfaces')
endforeach
