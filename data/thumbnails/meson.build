# Remade by tools/make-thumbnails.
foreach name : [
  'blinn-phong', 'brickwork', 'car-paint', 'glazed-tiles', 'gold', 'hammered-copper', 'hologram',
  'level-ambush', 'level-blank', 'level-courtyard', 'level-island',
  'lava', 'marbling', 'painted-metal', 'pbr', 'post', 'robot', 'shatter', 'texture-compression', 'texture-normals',
  'toon', 'unlit',
]
  stock_data += fs.copyfile(name + '.png', install: true, install_dir: shipped_folder / 'data/thumbnails')
endforeach

# Remade by tools/make-preset-pictures.
foreach name : ['basic', 'explosion', 'fire', 'lightning', 'magic', 'rain', 'rocket', 'smoke', 'snow', 'sparks', 'water']
  stock_data += fs.copyfile('particles-' + name + '.png', install: true, install_dir: shipped_folder / 'data/thumbnails')
endforeach

# Of glass and water; also remade by tools/make-thumbnails.
foreach name : ['refraction', 'water-ripples']
  stock_data += fs.copyfile(name + '.png', install: true, install_dir: shipped_folder / 'data/thumbnails')
endforeach

# Of the surface effects; also remade by tools/make-thumbnails.
foreach name : ['clouds', 'dissolve', 'flow-map', 'marble', 'normal-map', 'relief', 'scrolling', 'skin', 'surface-gradient', 'wood']
  stock_data += fs.copyfile(name + '.png', install: true, install_dir: shipped_folder / 'data/thumbnails')
endforeach
