foreach name : ['ambient.fxh', 'atmosphere.fxh', 'block.fx', 'heavens.fx', 'lamps.fxh', 'land.fxh', 'light.fxh', 'ocean.fx', 'overlay.fx', 'shadows.fxh', 'sky.fx', 'terrain.fx',
                'terrain-rules.fxh', 'terrain-survey.fxh', 'terrain-textures.fxh']
  stock_data += fs.copyfile(name, install: true, install_dir: shipped_folder / 'data/effects/level')
endforeach
