foreach name : ['batch.fxh', 'heat-haze.fx', 'lights.fxh', 'lit-smoke.fx', 'sprite.fxh', 'stages.fxh']
  stock_data += fs.copyfile(name, install: true, install_dir: shipped_folder / 'data/effects/particles')
endforeach
