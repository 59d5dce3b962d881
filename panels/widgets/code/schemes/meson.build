# GtkSourceView 5.6 cannot read colour schemes from a resource, so these are shipped as files.
code_schemes = []
foreach name : ['gesso-dark.xml', 'gesso-light.xml']
  code_schemes += fs.copyfile(name, install: true, install_dir: shipped_folder / 'panels/widgets/code/schemes')
endforeach
