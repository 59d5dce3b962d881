# Remade by tools/make-thumbnails.
foreach name : [
  'blinn-phong', 'brickwork', 'car-paint', 'glazed-tiles', 'gold', 'hammered-copper', 'hologram',
  'lava', 'marbling', 'painted-metal', 'pbr', 'shatter', 'toon', 'unlit',
]
  stock_data += fs.copyfile(name + '.png', install: true, install_dir: shipped_folder / 'data/thumbnails')
endforeach
