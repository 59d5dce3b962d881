foreach name : ['batch.fxh', 'lights.fxh', 'sprite.fxh', 'stages.fxh']
  stock_data += fs.copyfile(name, install: true, install_dir: shipped_folder / 'data/effects/particles')
endforeach
