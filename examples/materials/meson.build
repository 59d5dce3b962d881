foreach name : ['brickwork', 'car-paint', 'glazed-tiles', 'gold', 'hammered-copper', 'lava', 'painted-metal']
  stock_data += fs.copyfile(name + '.material.xml', install: true, install_dir: shipped_folder / 'examples/materials')
endforeach
