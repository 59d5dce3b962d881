foreach name : ['gesso.fxh', 'blinn-phong.fx', 'particle-mesh.fx', 'pbr.fx', 'post.fx',
                'sprite.fx', 'sprite-2d.fx', 'toon.fx', 'unlit.fx']
  stock_data += fs.copyfile(name, install: true, install_dir: shipped_folder / 'data/effects')
endforeach
subdir('level')
subdir('lib')
subdir('model')
subdir('particles')
subdir('surfaces')
subdir('post')
