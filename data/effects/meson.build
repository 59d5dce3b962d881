foreach name : ['gesso.fxh', 'blinn-phong.fx', 'pbr.fx', 'toon.fx', 'unlit.fx']
  stock_data += fs.copyfile(name, install: true, install_dir: shipped_folder / 'data/effects')
endforeach
