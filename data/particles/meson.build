# Listed, with their descriptions, in runtime/particles/editing/presets.c.
foreach name : ['basic', 'explosion', 'fire', 'lightning', 'magic', 'rain', 'rocket', 'smoke', 'snow', 'sparks', 'water']
  stock_data += fs.copyfile(name + '.particles.xml', install: true, install_dir: shipped_folder / 'data/particles')
endforeach
