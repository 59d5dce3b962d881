make_models = executable('make-models', files('make-models.c', '../textures/pattern.c'),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: formats)

stock_data += custom_target('models',
  output: ['pipe.ply', 'rock.ply', 'rocket.ply'],
  command: [make_models, '@OUTPUT@'],
  build_by_default: true,
  install: true,
  install_dir: shipped_folder / 'data/models')

# Remade by tools/make-example-models.
foreach name : ['bust.glb', 'guard.glb']
  stock_data += fs.copyfile(name, install: true, install_dir: shipped_folder / 'data/models')
endforeach

# Too slow for every build, so tools/make-example-models runs it.
executable('make-bust', files('bust/figure.c', 'bust/make-bust.c', 'bust/mesh.c'),
  c_args: strict,
  implicit_include_directories: false,
  build_by_default: false,
  dependencies: [formats, meson.get_compiler('cpp').find_library('meshoptimizer')])
