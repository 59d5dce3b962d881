foreach name : ['block.fx', 'light.fxh', 'overlay.fx', 'sky.fx']
  stock_data += fs.copyfile(name, install: true, install_dir: shipped_folder / 'data/effects/level')
endforeach
