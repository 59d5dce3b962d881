foreach name : ['glossy', 'hologram', 'ink-and-wash', 'lantern', 'marbling', 'shatter']
  stock_data += fs.copyfile(name + '.fx', install: true, install_dir: shipped_folder / 'examples/effects')
endforeach
