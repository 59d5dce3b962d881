foreach name : ['heat-haze', 'lit-smoke']
  stock_data += fs.copyfile(name + '.particles.xml', install: true, install_dir: shipped_folder / 'examples/particles')
endforeach
foreach name : [
  'burning-paper.material.xml', 'dissolve.particles.xml', 'strong-haze.material.xml',
]
  stock_data += fs.copyfile(name, install: true, install_dir: shipped_folder / 'examples/particles')
endforeach
