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
stock_data += fs.copyfile('guard.glb', install: true, install_dir: shipped_folder / 'data/models')
