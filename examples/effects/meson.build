foreach name : ['hologram', 'ink-and-wash', 'marbling', 'shatter']
  stock_data += fs.copyfile(name + '.fx', install: true, install_dir: shipped_folder / 'examples/effects')
endforeach
