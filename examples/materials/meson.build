foreach name : ['refraction', 'water-ripples']
  stock_data += fs.copyfile(name + '.material.xml', install: true, install_dir: shipped_folder / 'examples/materials')
endforeach
foreach name : ['brickwork', 'car-paint', 'glazed-tiles', 'gold', 'hammered-copper', 'lava', 'painted-metal']
  stock_data += fs.copyfile(name + '.material.xml', install: true, install_dir: shipped_folder / 'examples/materials')
endforeach
foreach name : ['amber-transmission', 'lacquer-clear-coat', 'linen-detail', 'velvet-sheen',
                'skin', 'skin-brown', 'skin-dark', 'skin-fair', 'skin-light', 'skin-tan']
  stock_data += fs.copyfile(name + '.material.xml', install: true, install_dir: shipped_folder / 'examples/materials')
endforeach
foreach name : ['clouds', 'dissolve', 'flow-map', 'marble', 'normal-map', 'relief', 'scrolling', 'surface-gradient', 'wood']
  stock_data += fs.copyfile(name + '.material.xml', install: true, install_dir: shipped_folder / 'examples/materials')
endforeach
