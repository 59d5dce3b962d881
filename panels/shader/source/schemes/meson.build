# GtkSourceView 5.6 cannot read colour schemes from a resource, so these are shipped as files.
shader_source_schemes = []
foreach name : ['gesso-dark.xml', 'gesso-light.xml']
  shader_source_schemes += fs.copyfile(name, install: true, install_dir: shipped_folder / 'panels/shader/source/schemes')
endforeach
