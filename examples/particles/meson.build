foreach name : ['heat-haze', 'lit-smoke']
  stock_data += fs.copyfile(name + '.particles.xml', install: true, install_dir: shipped_folder / 'examples/particles')
endforeach
