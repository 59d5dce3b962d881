# tools/make-gallery writes the pictures and their list.
foreach name : ['gallery.xml'] + fs.read('pictures.txt').split()
  stock_data += fs.copyfile(name, install: true, install_dir: shipped_folder / 'data/gallery')
endforeach
