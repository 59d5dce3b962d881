foreach name : ['ambush.level.xml', 'blank.level.xml', 'courtyard.level.xml', 'torch.level.xml', 'alarm.lua',
                'storybook.level.xml', 'bad-water.lua', 'bumps.level.xml']
  stock_data += fs.copyfile(name, install: true, install_dir: shipped_folder / 'examples/levels')
endforeach
foreach name : ['heat-haze', 'lit-smoke', 'refraction', 'ripples']
  stock_data += fs.copyfile(name + '.level.xml', install: true, install_dir: shipped_folder / 'examples/levels')
endforeach
foreach name : ['lights.level.xml', 'occlusion.level.xml', 'pillar.level.xml', 'shadows.level.xml']
  stock_data += fs.copyfile(name, install: true, install_dir: shipped_folder / 'examples/levels')
endforeach
subdir('art')
stock_data += fs.copyfile('skin-tones.level.xml', install: true, install_dir: shipped_folder / 'examples/levels')
foreach name : ['text.level.xml', 'market.lua']
  stock_data += fs.copyfile(name, install: true, install_dir: shipped_folder / 'examples/levels')
endforeach
foreach name : ['island', 'terrain-alpine', 'terrain-ambush', 'terrain-mesas', 'terrain-sixteen-layers']
  stock_data += fs.copyfile(name + '.level.xml', install: true, install_dir: shipped_folder / 'examples/levels')
endforeach
foreach name : ['sky-day-and-night', 'sky-mist']
  stock_data += fs.copyfile(name + '.level.xml', install: true, install_dir: shipped_folder / 'examples/levels')
endforeach
subdir('lens')
foreach name : ['gale', 'lagoon', 'reef']
  stock_data += fs.copyfile('ocean-' + name + '.level.xml', install: true, install_dir: shipped_folder / 'examples/levels')
endforeach
