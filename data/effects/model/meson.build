foreach name : ['data.fx', 'layout.fx', 'lit.fx', 'overlay.fx', 'shadow.fx', 'states.fxh', 'surface.fxh']
  stock_data += fs.copyfile(name, install: true, install_dir: shipped_folder / 'data/effects/model')
endforeach
