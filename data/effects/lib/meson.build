foreach name : [
  'layers.fxh',
  'level-light.fxh',
  'bump.fxh', 'noise.fxh', 'solid.fxh',
  'ocean.fxh',
  'post.fxh',
  'refraction.fxh',
  'tone-maps.fxh',
  'ripples.fxh',
]
  stock_data += fs.copyfile(name, install: true, install_dir: shipped_folder / 'data/effects/lib')
endforeach
