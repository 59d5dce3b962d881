make_sprites = executable('make-sprites',
  files('clouds.c', 'lights.c', 'make-sprites.c', 'water.c', '../pattern.c'),
  c_args: strict,
  override_options: ['optimization=2'],
  implicit_include_directories: false,
  dependencies: formats)

# In groups that take about as long as each other to paint.
foreach group, names : {
  'smoke': ['smoke-4x4.png'],
  'fire': ['fireball-4x4.png', 'flame-4x4.png'],
  'simple': [
    'bolt.png', 'drop.png', 'flash.png', 'glow.png', 'ring.png', 'sigil.png', 'snowflake-2x2.png', 'spark.png',
    'splash-2x2.png', 'star.png', 'stream.png', 'wisp.png',
  ],
}
  stock_data += custom_target(group + '-sprites',
    output: names,
    command: [make_sprites, '@OUTPUT@'],
    build_by_default: true,
    install: true,
    install_dir: shipped_folder / 'data/textures/particles')
endforeach
