make_post_textures = executable('make-post-textures',
  files('growth.c', 'make-post-textures.c'),
  c_args: strict,
  implicit_include_directories: false,
  dependencies: formats)

foreach name : ['frost', 'look-up', 'tendrils', 'veins']
  stock_data += custom_target(name + '-post-texture',
    output: name + '.png',
    command: [make_post_textures, name, '@OUTPUT@'],
    build_by_default: true,
    install: true,
    install_dir: shipped_folder / 'data/textures/post')
endforeach
