foreach name : [
  'amber-bulb.material.xml', 'antialiasing.level.xml', 'bloom.level.xml', 'blue-bulb.material.xml', 'bulb.fx',
  'carousel.glb', 'colour-grade.level.xml', 'depth-of-field.level.xml', 'distortion.level.xml', 'fair.level.xml',
  'festoon.level.xml', 'frost.level.xml', 'green-bulb.material.xml', 'infected.level.xml', 'injured.level.xml',
  'loupe.fx', 'motion-blur.level.xml', 'red-bulb.material.xml', 'square.level.xml', 'tone-map.level.xml',
]
  stock_data += fs.copyfile(name, install: true, install_dir: shipped_folder / 'examples/levels/lens')
endforeach
